"""The family's record: statistics, ratings, and results in and out."""
