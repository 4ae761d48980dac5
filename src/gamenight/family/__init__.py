"""The family's history: statistics, ratings, feats, and the import and export of results."""
