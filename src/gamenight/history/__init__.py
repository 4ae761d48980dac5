"""Finished games, and the standings, ratings and records that they add up to."""
