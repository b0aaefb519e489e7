"""Examples for the OpenAPI schema. A test checks each against the schema that it illustrates."""

from typing import Any

from drf_spectacular.utils import OpenApiExample

from games.engine.rules import Rules

_SITE = "http://127.0.0.1:8000"
_ROUND = {
    "id": "Zr81LmQ0pXe4",
    "url": f"{_SITE}/api/rounds/Zr81LmQ0pXe4/",
    "page": f"{_SITE}/rounds/Zr81LmQ0pXe4/",
    "casino": "las-vegas",
    "table": "k3Vq9xT2mA7d",
    "shoe": "b7Hs2KdW5nYc",
    "shoe_url": f"{_SITE}/api/shoes/b7Hs2KdW5nYc/",
    "dealt_at": "2026-01-01T12:00:00Z",
    "settled": False,
    "turn": {"seat": 1, "hand": 0},
    "dealer": {"cards": ["TD", None], "total": 10},
    "seats": [
        {
            "seat": 1,
            "name": "Guest-7KQ2M9X",
            "nickname": "Sam",
            "bot": True,
            "computer": False,
            "bet": 5000,
            "insurance": 0,
            "net": None,
            "hands": [
                {
                    "cards": ["9S", "7H"],
                    "total": 16,
                    "soft": False,
                    "stake": 5000,
                    "outcome": None,
                    "net": None,
                }
            ],
        }
    ],
    "actions": [],
    "record": None,
}
_TABLE = {
    "id": "k3Vq9xT2mA7d",
    "url": f"{_SITE}/api/tables/k3Vq9xT2mA7d/",
    "page": f"{_SITE}/tables/k3Vq9xT2mA7d/",
    "casino": "las-vegas",
    "phase": "playing",
    "deadline": None,
    "you": {
        "seat": 1,
        "balance": 495000,
        "topped_up": False,
        "legal": ["hit", "stand", "double"],
        "max_insurance": 0,
        "step": "k3Vq-1-1",
    },
    "round": _ROUND,
    "min_bet": 5000,
    "max_bet": None,
    "rules": Rules().as_dict(),
    "custom": False,
    "seats": 1,
    "players": [
        {
            "seat": 1,
            "name": "Guest-7KQ2M9X",
            "nickname": "Sam",
            "bet": None,
            "has_bet": False,
            "computer": False,
            "host": True,
            "net": 0,
            "key": 1,
        }
    ],
    "listed": False,
    "entry": "open",
    "closed": False,
    "shoe": {
        "id": "b7Hs2KdW5nYc",
        "url": _ROUND["shoe_url"],
        "commitment": "41ab" * 16,
        "size": 312,
        "remaining": 308,
    },
    "next_commitment": "9f2c" * 16,
    "match": None,
    "version": 1,
}


def sent(name: str, body: dict[str, Any]) -> OpenApiExample:
    return OpenApiExample(name, body, request_only=True)


def received(name: str, body: dict[str, Any]) -> OpenApiExample:
    return OpenApiExample(name, body, response_only=True)


NEW_PLAYER = received("A guest", {"name": "Guest-7KQ2M9X", "token": "5e0c" * 12, "balance": 500000})
ME = received(
    "A guest", {"name": "Guest-7KQ2M9X", "nickname": "Sam", "balance": 500000, "guest": True}
)
COURSE = received(
    "Under way", {"cells": 360, "mastered": 112, "due": ["hard16-10", "soft18-9"], "exam": 0.91}
)
NICKNAME = sent("A nickname", {"nickname": "Sam"})
NEW_TABLE = sent("With surrender", {"casino": "las-vegas", "rules": {"surrender": True}})
NEW_MATCH = sent("For a class", {"format": "duplicate", "casino": "vegas-strip", "play": False})
BET = sent("$50", {"amount": 5000, "client_seed": "lucky-7"})
HIT = sent("Hit", {"action": "hit"})
INSURE = sent("Insure for $25", {"action": "insure", "amount": 2500})
ROUND = received("16 against a ten", _ROUND)
TABLE = received("16 against a ten", _TABLE)
