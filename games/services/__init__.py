"""The only code that writes. Each command is one transaction."""
