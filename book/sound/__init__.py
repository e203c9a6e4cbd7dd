"""Voices, the speaker, and sound files."""
