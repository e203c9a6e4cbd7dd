"""The rules: immutable state, no I/O, no clock, the standard library only."""
