"""Evidence in, moves out. No I/O."""
