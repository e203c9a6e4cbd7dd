"""The house rules of each game, as data."""
