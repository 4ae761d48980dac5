"""Files coming in: past results, and a game's record.

reading.py turns a file of results into games, matching.py compares them with the history, and saving.py
stores them.
"""
