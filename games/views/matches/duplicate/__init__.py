"""A duplicate match once it has started, and the daily."""
