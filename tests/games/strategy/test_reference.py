"""Against another program's values."""

import pytest

from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.chart import Row
from games.strategy.position import parse_position, parse_ranks
from games.strategy.values import action_values, is_approximate
from tests.notation import cases, rows_of

SHOES = [(1, "1-deck"), (6, "6-decks")]
POSITIONS = cases("positions.jsonl") + cases("real-rules-positions.jsonl")
REAL_EDGES = cases("real-rules-edges.jsonl")
# Each edge takes a whole book. The first two have no hole card, and split aces that may be hit.
EDGES = [
    *cases("house-edges.jsonl"),
    *REAL_EDGES[:2],
    *(pytest.param(case, marks=pytest.mark.soak) for case in REAL_EDGES[2:]),
]


@pytest.mark.parametrize(("decks", "name"), SHOES)
def test_every_starting_hand_from_a_full_shoe(decks, name):
    rows = rows_of(f"full-shoe-{name}.csv")
    assert len(rows) == 540
    for row in rows:
        position = parse_position(Rules(decks=decks), row.pop("hand"), row.pop("up"))
        expected = {action: float(value) for action, value in row.items() if value}
        assert action_values(position) == pytest.approx(expected, abs=1e-9, rel=0), position


@pytest.mark.parametrize("case", POSITIONS, ids=lambda case: f"{case['hand']} v {case['up']}")
def test_other_shoes_and_rules(case):
    position = parse_position(Rules(**case["rules"]), case["hand"], case["up"], case.get("unseen"))
    values = action_values(position)
    assert values.pop(Action.SURRENDER, -0.5) == -0.5
    assert values.keys() == case["values"].keys()
    for action, value in values.items():
        loose = action is Action.SPLIT and is_approximate(position)
        assert type(value) is float
        assert value == pytest.approx(case["values"][action], abs=0.002 if loose else 1e-9, rel=0)


@pytest.mark.parametrize("case", EDGES, ids=lambda case: str(case["rules"]))
def test_house_edges(case):
    rules = Rules(**case["rules"])
    tolerance = case.get("tolerance", 0.0002 if rules.max_hands > 2 else 1e-8)
    assert book_for(rules).edge == pytest.approx(case["player_ev"], abs=tolerance, rel=0)


def code(book, cell):
    play = book.play_in(cell)
    if cell.row.kind == "pair":
        return "P" if play is Action.SPLIT else "-"
    otherwise = book.play_in(cell, barred=[play])[0] if play is Action.DOUBLE else ""
    return play[0].upper() + otherwise


@pytest.mark.parametrize(("decks", "name"), SHOES)
def test_the_chart(decks, name):
    book, lines = book_for(Rules(decks=decks)), rows_of(f"chart-{name}.csv")
    assert len(lines) * 10 == len(book.values)
    for line in lines:
        kind, number = line.pop("hand").split()
        row = Row(kind, parse_ranks(number, "hand")[0] if kind == "pair" else int(number))
        assert [code(book, cell) for cell in row.cells] == list(line.values()), row
