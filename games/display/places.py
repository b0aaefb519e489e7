"""The site's main places, for the header."""

from typing import NamedTuple

from django.urls import reverse

# Each place's name, its route, and the first words of the addresses that belong to it.
PLACES = (
    ("Play", "lobby", ("", "tables", "host", "my-game")),
    ("Matches", "matches", ("matches", "daily")),
    ("Learn", "learn", ("learn",)),
    ("My play", "history", ("history", "review", "stats", "rounds")),
    ("Leaders", "leaderboard", ("leaderboard",)),
)


class Place(NamedTuple):
    name: str
    url: str
    is_current: bool


def places(path: str) -> list[Place]:
    """Some error pages are made without a request. Their path is empty, and in no place."""
    first_word = path.split("/")[1] if path else None
    return [Place(name, reverse(route), first_word in words) for name, route, words in PLACES]
