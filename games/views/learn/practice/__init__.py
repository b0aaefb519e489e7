"""The practice table: setting it up, giving the count at it, and each shoe's report."""
