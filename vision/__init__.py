"""Flat view in, evidence out."""
