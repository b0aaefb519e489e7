"""A drill's buttons, and what it says about an answer."""

from typing import Any, NamedTuple

from games.display.coaching import LABELS, worth
from games.engine.cards import PIPS, Card
from games.engine.money import format_money
from games.engine.moves import Action
from games.engine.rules import Rules
from games.strategy.drills.hands import Question
from games.strategy.drills.index_plays import IndexQuestion
from games.strategy.position import ACE
from games.strategy.values import best_of

from .bars import KEYS, bars
from .reasons import reason

# These buttons keep their places, so they are shown even when they are not legal.
USUAL_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)


class Choice(NamedTuple):
    action: Action
    label: str
    key: str
    legal: bool
    right: bool


def choices(question: Question | IndexQuestion, rules: Rules) -> list[Choice]:
    legal = question.legal
    usual = (*USUAL_PLAYS, Action.SURRENDER) if rules.surrender else USUAL_PLAYS
    always_shown = usual if Action.STAND in legal else ()
    return [
        Choice(action, LABELS[action], key, action in legal, question.accepts(action))
        for action, key in KEYS.items()
        if action in legal or action in always_shown
    ]


def feedback(question: Question, answer: Action, stake: int) -> dict[str, Any]:
    return {
        "verdict": verdict(question, answer, stake),
        "reason": "" if question.accepts(answer) else reason(question, answer),
        "bars": bars(question.values, question.book, stake, question.approximate),
    }


def verdict(question: Question, answer: Action, stake: int) -> str:
    best = best_of(question.values)
    chosen = LABELS[answer]
    if question.is_best(answer) and answer is question.book:
        return f"{chosen} is the best play."
    if question.is_best(answer):
        book = LABELS[question.book].lower()
        return f"{chosen} is best with these very cards. The book says {book}."
    if answer is question.book:
        return f"{chosen} is the book’s play. These very cards favour {LABELS[best].lower()}."
    cost = worth(question.cost_of(answer), stake).lstrip("+")
    bet = f" on a {format_money(stake)} bet" if stake else ""
    return f"{LABELS[best]} is best. {chosen} costs {cost}{bet} on average."


def up_card(card: Card) -> str:
    return "an ace" if PIPS[card] == ACE else str(PIPS[card])
