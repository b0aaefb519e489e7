"""What the pages of several models share: base classes, searches, filters and confirmations."""
