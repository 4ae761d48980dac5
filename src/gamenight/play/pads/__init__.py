"""Scorepads: scores kept for real dice and cards."""
