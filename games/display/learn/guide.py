"""The rules of thumb as they stand under one rule set."""

from collections import defaultdict

from games.engine.moves import Action
from games.engine.rules import Rules
from games.strategy.book import Book
from games.strategy.chart import Cell, Row
from games.strategy.position import ACE
from games.strategy.thumbs import THUMBS, RuleOfThumb

from .chart import entry_for


def thumbs_for(book: Book) -> list[tuple[RuleOfThumb, list[str]]]:
    """The rules of thumb that these rules have a use for, each with its exceptions in words."""
    return [(thumb, _exceptions(thumb, book)) for thumb in THUMBS if thumb.applies_to(book)]


def order_of_thought(rules: Rules) -> str:
    """Which play to think of first. It is empty where there is only hit and stay."""
    is_allowed = {
        Action.SURRENDER: rules.surrender,
        Action.SPLIT: rules.max_hands > 1,
        Action.DOUBLE: rules.double_on != "none",
    }
    steps = [f"whether to {action}" for action in is_allowed if is_allowed[action]]
    return f"See first {', then '.join(steps)}." if steps else ""


def _exceptions(thumb: RuleOfThumb, book: Book) -> list[str]:
    cells = [cell for cell, _ in thumb.exceptions(book)] + thumb.barred_cells(book)
    groups: dict[tuple[Row, str], list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[cell.row, entry_for(book, cell).words].append(cell)
    return [
        f"{row.name} against {_up_cards(group)}: {words.lower()}."
        for (row, words), group in groups.items()
    ]


def _up_cards(cells: list[Cell]) -> str:
    *others, last = ("an ace" if cell.up == ACE else str(cell.up) for cell in cells)
    return f"{', '.join(others)} or {last}" if others else last
