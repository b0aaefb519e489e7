"""Rules of thumb. Each says which cells it covers, so that any chart can contradict it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.engine.cards import Card, Cards
from games.engine.moves import Action

from .book import Book
from .chart import UP_CARDS, Cell, Row
from .position import ACE, TEN

HIT = Action.HIT
STAND = Action.STAND
DOUBLE = Action.DOUBLE
SPLIT = Action.SPLIT


class Claim(NamedTuple):
    cells: tuple[Cell, ...]
    plays: Collection[Action]


class RuleOfThumb(NamedTuple):
    rule: str
    reason: str
    hand: Cards
    up: Card
    claims: tuple[Claim, ...]

    def exceptions(self, book: Book) -> list[tuple[Cell, Action]]:
        """Where the book plays otherwise, although the rules would allow what is advised."""
        return [
            (cell, book.play_in(cell))
            for cells, plays in self.claims
            for cell in cells
            if any(play in book.values.get(cell.key, ()) for play in plays)
            and book.play_in(cell) not in plays
        ]

    def barred_cells(self, book: Book) -> list[Cell]:
        """Where the rules do not allow what is advised."""
        return [
            cell
            for cells, plays in self.claims
            for cell in cells
            if not any(play in book.values.get(cell.key, ()) for play in plays)
        ]

    def applies_to(self, book: Book) -> bool:
        """Whether the rules allow the first claim, which is the heart of the advice."""
        return not set(self.claims[0].cells) <= set(self.barred_cells(book))


def _claim(kind: str, rows: Iterable[int], up_cards: Collection[int], *plays: Action) -> Claim:
    return Claim(tuple(Cell(Row(kind, number), up) for number in rows for up in up_cards), plays)


THUMBS = (
    RuleOfThumb(
        "Never stay on 11 or less",
        "No card can bust you, so another one can only help.",
        ("5H", "3C"),
        "9S",
        (_claim("hard", range(4, 12), UP_CARDS, HIT, DOUBLE),),
    ),
    RuleOfThumb(
        "Stay on hard 17 or more",
        "Most cards would bust you, whatever the dealer shows.",
        ("KS", "7D"),
        "TH",
        (_claim("hard", range(17, 21), UP_CARDS, STAND),),
    ),
    RuleOfThumb(
        "Stay on hard 13 to 16 against 2 to 6",
        "A dealer with a low card has to draw, so let the dealer take the risk. "
        "With 12, stay against 4 to 6 and hit against 2 or 3.",
        ("9C", "5D"),
        "6H",
        (
            _claim("hard", range(13, 17), range(2, 7), STAND),
            _claim("hard", [12], range(4, 7), STAND),
            _claim("hard", [12], [2, 3], HIT),
        ),
    ),
    RuleOfThumb(
        "Hit hard 12 to 16 against 7 or more",
        "The dealer will probably reach 17, with an ace too. You will often bust, "
        "but staying loses more.",
        ("QD", "5S"),
        "8C",
        (_claim("hard", range(12, 17), [7, 8, 9, TEN, ACE], HIT),),
    ),
    RuleOfThumb(
        "Double 10 or 11 against a lower card",
        "One card often makes 20 or 21. Count the dealer’s ace as 11. "
        "Double 9 too, against 3 to 6.",
        ("7H", "4S"),
        "5C",
        (
            _claim("hard", [11], range(2, 11), DOUBLE),
            _claim("hard", [10], range(2, 10), DOUBLE),
            _claim("hard", [9], range(3, 7), DOUBLE),
            _claim("hard", [11], [ACE], HIT),
            _claim("hard", [10], [TEN, ACE], HIT),
            _claim("hard", [9], [2, 7, 8, 9, TEN, ACE], HIT),
        ),
    ),
    RuleOfThumb(
        "Draw to soft 17 or less, stay on soft 19 or more",
        "An ace can fall back to 1, so one card never busts a soft hand. "
        "Soft 18 is the close one: see the chart.",
        ("AD", "6C"),
        "7S",
        (
            _claim("soft", range(12, 18), UP_CARDS, HIT, DOUBLE),
            _claim("soft", [19, 20], UP_CARDS, STAND),
        ),
    ),
    RuleOfThumb(
        "Split aces and 8s, never 5s or 10s",
        "Two fresh starts beat a 12 or a 16. A 10 and a 20 are too good to break up.",
        ("8S", "8H"),
        "7D",
        (
            _claim("pair", [ACE, 8], UP_CARDS, SPLIT),
            _claim("pair", [5, TEN], UP_CARDS, HIT, STAND, DOUBLE),
        ),
    ),
)
