"""Data as words, markup, pictures and files."""
