import re
from random import Random

import pytest

from games.display.learn.reasons import reason
from games.engine.cards import parse_cards
from games.engine.moves import Action
from games.engine.rules import Rules
from games.selectors.coach.books import book_for
from games.strategy.chart import CELLS
from games.strategy.drills.hands import deal_for_cell, from_fresh_shoe, question_on
from games.strategy.values import action_values, dealer_beats_chance, dealer_bust_chance
from tests.notation import CLASSIC

RULES = Rules(hit_soft_17=True, double_after_split=True, max_hands=4, surrender=True)


@pytest.mark.parametrize(
    ("dealt", "answer", "said"),
    [
        ("6H TS 3D", "hit", "The dealer’s 6 busts 44% of the time, so don’t risk your 13."),
        ("9H TS 7D", "hit", "69% of cards would bust your 17, so keep it."),
        ("7H AS 8D", "hit", "Only 15% of cards improve your soft 19, so keep it."),
        ("7H TS 5D", "stand", "7 busts only 26% of the time, and 15 wins no other way"),
        ("2H TS 2D", "stand", "just 31% of cards bust your 12"),
        ("9H AS 7D", "stand", "Against the dealer’s 9, your 18 is beaten 53% of the time"),
        ("7H AS 6D", "stand", "No card can bust your soft 17"),
        ("3H 4S 4D", "split", "One 8 is a better start than two 4s."),
        ("6H 5S 6D", "hit", "54% of cards turn your 11 into 18 or more, and you start ahead"),
        ("9H 5S 4D", "double", "the dealer’s 9 is not weak enough"),
        ("TH TS 6D", "hit", "Played out, this hand loses 53.5% of the bet on average."),
        ("7H TS 6D", "surrender", "loses 40.9% of the bet on average, so hit."),
        ("6H TS TD", "split", "Don’t break up a winning 20."),
        ("7H 8S 8D", "hit", "Two fresh starts beat one 16."),
    ],
)
def test_a_reason_has_the_hands_own_figures(dealt, answer, said):
    question = question_on(RULES, book_for(RULES), parse_cards(dealt))
    assert said in reason(question, Action(answer))


@pytest.mark.parametrize(
    "rules",
    [
        RULES,
        pytest.param(Rules(**CLASSIC), marks=pytest.mark.soak),
        pytest.param(Rules(decks=1, hole_card=False), marks=pytest.mark.soak),
    ],
)
def test_every_wrong_answer_has_a_reason_with_a_figure(rules):
    book = book_for(rules)
    random = Random(1)
    for key in book.values:
        question = question_on(rules, book, deal_for_cell(CELLS[key], random), CELLS[key])
        for answer in question.legal:
            if not question.accepts(answer):
                said = reason(question, answer)
                assert re.search(r"\d%", said), (key, answer)
                assert "this shoe" not in said
                assert " 0.0%" not in said


@pytest.mark.parametrize(("dealt", "answer"), [("AH 5S 6D", "double"), ("AH AS AD", "split")])
def test_without_a_hole_card_the_reason_is_the_dealers_blackjack(dealt, answer):
    rules = Rules(hole_card=False)
    question = question_on(rules, book_for(rules), parse_cards(dealt))
    assert "ace still makes blackjack 31% of the time" in reason(question, Action(answer))


@pytest.mark.parametrize("rules", [RULES, Rules(hole_card=False)])
def test_the_dealer_either_busts_or_beats_sixteen(rules):
    position = from_fresh_shoe(rules, (10, 6), 10)
    beats = dealer_beats_chance(position, 16)
    assert beats + dealer_bust_chance(position) == pytest.approx(1)
    assert action_values(position)[Action.STAND] == pytest.approx(1 - 2 * beats)
