"""The SQLite file: its backend, its checks and its lock."""
