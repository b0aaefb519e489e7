"""What the coach reads: books, grades, advice, mistakes and the review."""
