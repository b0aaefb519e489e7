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
SURRENDER = Action.SURRENDER


class Claim(NamedTuple):
    cells: tuple[Cell, ...]
    plays: Collection[Action]


class RuleOfThumb(NamedTuple):
    rule: str
    reason: str
    hand: Cards
    up: Card
    claims: tuple[Claim, ...]

    @property
    def lesson(self) -> str:
        """The kind of row that it is about, unless it is about surrender."""
        heart = self.claims[0]
        return SURRENDER if SURRENDER in heart.plays else heart.cells[0].row.kind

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
            _claim("hard", range(4, 9), UP_CARDS, HIT),
        ),
    ),
    RuleOfThumb(
        "Draw to soft 17 or less, stay on soft 19 or more",
        "An ace can fall back to 1, so one card never busts a soft hand.",
        ("AD", "6C"),
        "7S",
        (
            _claim("soft", range(12, 18), UP_CARDS, HIT, DOUBLE),
            _claim("soft", [19, 20], UP_CARDS, STAND),
        ),
    ),
    RuleOfThumb(
        "Hit soft 18 against 9, 10 or an ace",
        "Those cards usually beat 18, and the draw is free. Against 2, 7 or 8, stay.",
        ("AS", "7H"),
        "9D",
        (_claim("soft", [18], [9, TEN, ACE], HIT), _claim("soft", [18], [2, 7, 8], STAND)),
    ),
    RuleOfThumb(
        "Double soft 13 to 18 against 5 or 6",
        "The dealer is at their weakest, and you cannot bust. "
        "Double soft 15 to 18 against 4 too, and soft 17 or 18 against 3.",
        ("AC", "5D"),
        "5S",
        (
            _claim("soft", range(13, 19), [5, 6], DOUBLE),
            _claim("soft", range(15, 19), [4], DOUBLE),
            _claim("soft", [17, 18], [3], DOUBLE),
            _claim("soft", [13, 14], [2, 3, 4], HIT),
            _claim("soft", [15, 16], [2, 3], HIT),
            _claim("soft", [17], [2], HIT),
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
    RuleOfThumb(
        "Split 9s, except against 7, 10 or an ace",
        "Your 18 already beats the 17 that a 7 often makes, and a 10 or an ace is too strong.",
        ("9H", "9C"),
        "6S",
        (
            _claim("pair", [9], [2, 3, 4, 5, 6, 8, 9], SPLIT),
            _claim("pair", [9], [7, TEN, ACE], STAND),
        ),
    ),
    RuleOfThumb(
        "Split low pairs only against a low card",
        "Split 7s against 2 to 7, 6s against 3 to 6, and 2s or 3s against 4 to 7. Hit 4s.",
        ("7C", "7D"),
        "4H",
        (
            _claim("pair", [7], range(2, 8), SPLIT),
            _claim("pair", [6], range(3, 7), SPLIT),
            _claim("pair", [2, 3], range(4, 8), SPLIT),
            _claim("pair", [2, 3], [2, 3], HIT),
            _claim("pair", [6], [2, 7], HIT),
            _claim("pair", [4], UP_CARDS, HIT),
            _claim("pair", [2, 3, 6, 7], [8, 9, TEN, ACE], HIT),
        ),
    ),
    RuleOfThumb(
        "Surrender hard 16 against 9, 10 or an ace",
        "Surrender hard 15 against a 10 too. Played out, these lose more than half the bet.",
        ("KH", "6C"),
        "JS",
        (
            _claim("hard", [16], [9, TEN, ACE], SURRENDER),
            _claim("hard", [15], [TEN], SURRENDER),
            _claim("hard", [15], [9, ACE], HIT),
            _claim("hard", [14], [9, TEN, ACE], HIT),
            _claim("hard", [17], [9, TEN, ACE], STAND),
        ),
    ),
)
