"""All that players can say to each other. There is no free chat."""

from typing import NamedTuple


class Reaction(NamedTuple):
    emoji: str
    words: str


REACTIONS = {
    "hello": Reaction("👋", "Hello"),
    "luck": Reaction("🍀", "Good luck"),
    "nice": Reaction("👏", "Nice hand"),
    "wow": Reaction("😮", "Wow"),
    "ouch": Reaction("😬", "Ouch"),
    "thanks": Reaction("🙏", "Thanks"),
}
