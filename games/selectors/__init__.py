"""Reads. Nothing here writes a row."""
