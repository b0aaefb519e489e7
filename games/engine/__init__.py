"""The rules of blackjack: pure, immutable, and free of clocks, randomness and databases."""
