"""A drill judges the cards that it shows, as the calculator does."""

import pytest

from games.engine.cards import PIPS
from games.selectors.coach.advice import advise
from games.strategy.position import Position, ranks_of, unseen_after
from tests.games.views.test_learn import read

pytestmark = pytest.mark.usefixtures("db")

SIXTEEN = {"casino": "las-vegas", "cell": "hard16-10", "seed": 1}


@pytest.fixture
def five_seven_four(monkeypatch):
    monkeypatch.setattr("games.strategy.drills.hands.THREE_CARD_SHARE", 1)
    monkeypatch.setattr("games.strategy.drills.hands._three_card_hands", lambda row: [(5, 7, 4)])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("stand", "Right. Stay is best with these very cards. The book says hit."),
        ("hit", "Right. Hit is the book’s play. These very cards favour stay."),
    ],
)
def test_five_seven_four_against_a_ten(client, five_seven_four, answer, said):
    assert "Stay is best" in read(client, "calculator/", casino="las-vegas", hand="5 7 4", up="T")
    page = read(client, "drills/cell/", **SIXTEEN, answer=answer)
    assert said in page
    assert "Stay Best" in page
    assert "These values are for the very cards shown." in page


@pytest.mark.parametrize("casino", ["las-vegas", "single-deck", "classic"])
@pytest.mark.parametrize("kind", ["hard", "soft", "pairs"])
def test_every_drill_has_the_calculators_values(client, kind, casino):
    for asked in range(8):
        query = {"casino": casino, "seed": 2, "asked": asked}
        page = client.get(f"/learn/drills/{kind}/", query).context
        if (kind, casino) == ("pairs", "classic"):
            assert "question" not in page
            return
        question = page["question"]
        rules = page["rule_set"].rules
        hand = ranks_of(question.cards)
        up = PIPS[question.up]
        advice = advise(Position(rules, hand, up, unseen_after(rules.decks, [*hand, up])))
        assert question.values == pytest.approx(advice.values)
        assert question.book is advice.book


def test_a_pair_that_is_drilled_as_a_total_says_so(client):
    assert "You cannot split here." in read(client, "drills/cell/", cell="soft12-6", seed=1)
    assert "You cannot split here." not in read(client, "drills/cell/", cell="pair1-6", seed=1)
