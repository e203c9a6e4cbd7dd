"""The printed kit: our own art on paper, true to size."""
