"""Keypads in the terminal, gamepads and arcade encoders."""
