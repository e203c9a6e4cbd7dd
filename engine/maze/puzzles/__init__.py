"""Puzzles for one child, on the board as it lies."""
