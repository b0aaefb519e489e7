"""What the simulator found, as words, charts and reports."""
