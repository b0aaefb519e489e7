"""The front page of counting, and its four drills."""
