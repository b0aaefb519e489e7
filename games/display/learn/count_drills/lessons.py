"""What each drill and each system is."""

from typing import NamedTuple

from django.urls import reverse

from games.display.amounts import signed
from games.engine.cards import Card, Cards
from games.models import DrillRun
from games.strategy.counting import System
from games.strategy.drills.count_questions import tag_of


class Lesson(NamedTuple):
    drill: str
    title: str
    about: str
    how: str
    how_untimed: str
    cards: Cards = ()

    @property
    def url(self) -> str:
        return reverse(f"count_{self.drill}")

    @property
    def untimed_url(self) -> str:
        return f"{self.url}?untimed=1"


_ROUNDING = (
    "Divide the running count by the decks left, and round down: 2.8 becomes 2, "
    "and −1.2 becomes −2."
)
LESSONS = {
    lesson.drill: lesson
    for lesson in (
        Lesson(
            DrillRun.Drill.FLASH,
            "Flash cards",
            "Keep the count as cards go by, singly or in pairs.",
            "Add up the tags as the cards go by. They stop five times to ask for the count.",
            "Add up the tags of five short lists of cards, carrying the count from list to list.",
            ("5H", "KS"),
        ),
        Lesson(
            DrillRun.Drill.COUNTDOWN,
            "Deck countdown",
            "Race through a deck with one card held back.",
            "One card is held back. Turn the other 51 as fast as you can count them, by tapping "
            "or with the space bar. Under 30 seconds will keep up with a dealer.",
            "One card is held back. Add up the tags of the other 51.",
            ("3C", "9D", "AS"),
        ),
        Lesson(
            DrillRun.Drill.DECKS,
            "Decks left",
            "Judge what is left by the discard tray.",
            "Played cards go into the discard tray. Judge how many decks are in it, and take "
            "those from the whole shoe. There are ten trays.",
            "Played cards go into the discard tray. From the height of the pile, work out how "
            "many decks are still to come. There are ten trays.",
        ),
        Lesson(
            DrillRun.Drill.TRUE,
            "True count",
            "Turn a running count into the figure that you bet by.",
            f"{_ROUNDING} There are ten, and the clock runs only while one is showing.",
            f"{_ROUNDING} There are ten.",
        ),
    )
}

SYSTEM_NOTES = {
    "hi-lo": "The most widely used, and the one to start with.",
    "hi-opt-1": "As simple as Hi-Lo, but it leaves out aces and 2s.",
    "hi-opt-2": "Some tags are 2, and aces are left out. Sharper for playing, and harder to keep.",
    "omega-2": "Some tags are 2, and it counts 9s but not aces.",
    "zen": "Some tags are 2, and an ace weighs half as much as a ten.",
    "halves": "Its half points follow your edge most closely, and are the hardest to add.",
}
_EVERY_RANK = ("2C", "3D", "4S", "5H", "6C", "7D", "8S", "9H", "TC", "JD", "QS", "KH", "AS")


def cards_by_tag(system: System) -> list[tuple[str, list[Card]]]:
    """One card of each rank, grouped by tag, from the highest."""
    return [
        (signed(tag), [card for card in _EVERY_RANK if tag_of(card, system) == tag])
        for tag in sorted(set(system.tags), reverse=True)
    ]
