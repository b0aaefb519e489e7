"""Fills a demo's SQLite database with copies of one player, each with a whole history of their own.

Playing a million rounds takes hours, and copying them takes minutes.
"""

import base64
import hashlib
import sqlite3
from contextlib import closing

# Which of each table's rows are the original player's.
THEIR_ROWS = {
    "games_player": "id = :player",
    "games_wallet": "player_id = :player",
    "games_bet": "player_id = :player",
    "games_hand": "player_id = :player",
    "games_departure": "player_id = :player",
    "games_totals": "player_id = :player",
    "games_heat": "player_id = :player",
    "games_standing": "player_id = :player",
    "games_ledgerentry": "wallet_id IN (SELECT id FROM games_wallet WHERE player_id = :player)",
    "games_table": "id IN (SELECT table_id FROM games_bet WHERE player_id = :player)",
    "games_shoe": "table_id IN (SELECT table_id FROM games_bet WHERE player_id = :player)",
    "games_round": "id IN (SELECT round_id FROM games_bet WHERE player_id = :player)",
    "games_decision": "round_id IN (SELECT round_id FROM games_bet WHERE player_id = :player)",
}
KEYS = {
    "id",
    "player_id",
    "wallet_id",
    "bet_id",
    "table_id",
    "shoe_id",
    "round_id",
    "last_round_id",
}
ID_LENGTH = 12
NUMBERS_FOR_A_COPY = 10_000_000


def key_in_copy(key, copy):
    if key is None:
        return None
    if isinstance(key, int):
        return key + copy * NUMBERS_FOR_A_COPY
    digest = hashlib.sha256(f"{key} {copy}".encode()).digest()
    return base64.b32encode(digest).decode()[:ID_LENGTH]


def value_in_copy(column):
    if column in KEYS:
        return f"key_in_copy({column}, :copy)"
    if column == "username":
        return "username || '_copy_' || :copy"
    return f'"{column}"'


def add_copies(path, name, copies):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -1000000")  # In KB: the indexes stay in memory.
        database.create_function("key_in_copy", 2, key_in_copy)
        found = database.execute("SELECT id FROM games_player WHERE username = ?", [name])
        (player,) = found.fetchone()
        for table, theirs in THEIR_ROWS.items():
            columns = database.execute("SELECT name FROM pragma_table_info(?)", [table])
            values = ", ".join(value_in_copy(column) for (column,) in columns)
            insert = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {theirs}"
            for copy in range(1, copies + 1):
                database.execute(insert, {"player": player, "copy": copy})
        assert not database.execute("PRAGMA foreign_key_check").fetchone()
