"""The table page, served by the same process as the game."""
