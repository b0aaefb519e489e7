"""What staff do to tables and players. Each deed is logged in the transaction that does it."""
