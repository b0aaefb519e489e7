"""The practice table's own pages, in words and pictures."""
