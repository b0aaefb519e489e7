"""Plays millions of rounds, and says what they mean for a bankroll. It knows nothing of Django."""
