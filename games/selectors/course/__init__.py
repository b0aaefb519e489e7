"""What a player has learned, and what comes next."""
