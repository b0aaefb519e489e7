"""The Learn pages. They only read: all their state is in the address."""
