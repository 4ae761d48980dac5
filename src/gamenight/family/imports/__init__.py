"""Files coming in: past results as CSV, and a game's record."""
