"""How the two small networks are made. Not part of the installed program."""
