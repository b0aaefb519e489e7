"""What the field did with a deal, in words, beside what the viewer did."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.money import format_money
from games.engine.moves import Action
from games.selectors.matches.field import FieldRound, QuestionView
from games.selectors.matches.rounds import PlayedRound


class Verb(NamedTuple):
    did: str
    doing: str


VERBS = {
    Action.HIT: Verb("hit", "hitting"),
    Action.STAND: Verb("stayed", "staying"),
    Action.DOUBLE: Verb("doubled", "doubling"),
    Action.SPLIT: Verb("split", "splitting"),
    Action.SURRENDER: Verb("surrendered", "surrendering"),
    Action.INSURE: Verb("insured", "insuring"),
    Action.DECLINE: Verb("declined insurance", "declining"),
}


class Deal(NamedTuple):
    field: FieldRound
    yours: PlayedRound | None

    @property
    def questions(self) -> list[QuestionView]:
        return [each for each in (self.field.insurance, self.field.play) if each]

    @property
    def shoe(self) -> str | None:
        return self.yours.round.shoe if self.yours else self.field.shoe


def deals(field: Iterable[FieldRound], own_rounds: list[PlayedRound]) -> list[Deal]:
    by_number = {played.number: played for played in own_rounds}
    return [Deal(each, by_number.get(each.number)) for each in field]


def share_of_field(share: float) -> str:
    """Only nobody is 0%, and only everybody 100%."""
    percent = round(100 * share)
    if 0 < share < 1:
        percent = min(max(percent, 1), 99)
    return f"{percent}%"


def what_the_field_did(question: QuestionView) -> str:
    """As in "62% stayed; hitting was worth $1.10 more."."""
    most = question.choices[0]
    did = f"{share_of_field(most.share)} {VERBS[most.action].did}"
    if most.action is question.best:
        return f"{did}, which was the best play."
    is_estimate = question.approximate and Action.SPLIT in (most.action, question.best)
    about = "about " if is_estimate else ""
    amount = about + format_money(most.behind_best) if most.behind_best else "under a cent"
    better = f"{VERBS[question.best].doing} was worth {amount} more"
    if most.action is question.book:
        return f"{did}, as basic strategy says; with these very cards, {better}."
    return f"{did}; {better}."


def what_you_did(played: PlayedRound) -> str:
    actions = played.round.actions
    own = [VERBS[Action(each.action)].did for each in actions if each.is_own]
    sentences = [f"You {', then '.join(own)}."] if own else []
    if played.was_left_open:
        sentences.append("Your hand was left open, so it stayed.")
    return " ".join(sentences) or "You had nothing to decide."
