"""What the drills ask, and which answers are right."""
