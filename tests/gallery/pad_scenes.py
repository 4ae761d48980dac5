"""Scorepads."""

PAD_SCENES = []
