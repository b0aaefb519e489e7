"""The guided first hand: its steps, their words, and the felt that shows them."""
