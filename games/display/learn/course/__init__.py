"""The course in words."""
