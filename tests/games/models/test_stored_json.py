"""The JSON here is as the first release stored it. It must never need changing."""

from dataclasses import fields

from games.engine.moves import Action
from games.models.figures import STORED_KEYS, Figures
from games.strategy.grades import Grade

GRADE = {
    "values": {"decline": 0.0, "insure": -0.04},
    "chosen": "insure",
    "book": "decline",
    "cell": "",
    "approximate": False,
    "share": 0.5,
}
KEYS_OF_TOTALS = """
    rounds wins losses pushes blackjacks busts doubles splits surrenders insurances insurance_net
    initial_bets wagered net dealer_blackjacks blackjacks_expected house_edge decisions_value
    decisions mistakes unpushed biggest_win longest_wins longest_losses first_streak streak
"""


def test_a_stored_grade_is_read_and_written_as_it_was():
    grade = Grade.from_json(GRADE)
    assert (grade.chosen, grade.best, grade.cost) == (Action.INSURE, Action.DECLINE, 0.02)
    assert grade.as_json() == GRADE


def test_stored_totals_are_read_and_written_as_they_were():
    stored = {key: number for number, key in enumerate(KEYS_OF_TOTALS.split(), start=1)}
    figures = Figures.from_json(stored)
    assert (figures.rounds, figures.won_or_lost, figures.streak) == (1, 21, 26)
    assert figures.as_json() == stored


def test_every_figure_has_a_stored_key():
    assert sorted(STORED_KEYS.values()) == sorted(field.name for field in fields(Figures))
