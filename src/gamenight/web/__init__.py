"""Routes, templates and static files."""
