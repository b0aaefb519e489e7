"""The counting drills as words and pictures."""
