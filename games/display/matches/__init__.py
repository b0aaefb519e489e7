"""What the pages say of matches."""
