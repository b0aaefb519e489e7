"""The guided first hand, which opens the course."""
