"""What is shown of matches. While one is sealed, others get its totals and no card."""
