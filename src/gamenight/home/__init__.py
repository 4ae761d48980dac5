"""The home page, and the small pages beside it."""
