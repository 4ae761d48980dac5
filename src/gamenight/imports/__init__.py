"""Files coming in: past results, and a game's record.

results_file.py reads a file into games, matching.py compares them with the history, and stored.py stores
them. Whatever is not certain is put to `Reading.ask`, and the preview shows all of the questions at once.
"""
