"""The lessons, the exam and the index plays: the drills that remember."""
