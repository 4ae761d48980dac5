"""JSON routes and the live connection."""
