"""Plan a trip, and Plan a spread."""
