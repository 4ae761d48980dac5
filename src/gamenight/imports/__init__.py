"""Files coming in: past results, and a game's record.

results_file.py reads a file into games, plan.py compares them with the history, and stored.py keeps the
import. Whatever is not certain is put to `Reading.ask`, and the preview shows all of the questions at once.
"""
