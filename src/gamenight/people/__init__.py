"""The family's people, their names and their phones."""
