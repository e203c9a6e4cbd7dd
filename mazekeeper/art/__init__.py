"""Our own tiles, pictures and figures, drawn by code."""
