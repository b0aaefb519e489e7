"""What the course teaches, in what order, and when it asks again."""
