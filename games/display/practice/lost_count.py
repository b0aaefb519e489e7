"""Where the count was lost: a stretch of cards, with those marked that would explain it."""

from collections.abc import Sequence
from typing import NamedTuple

from games.display.amounts import signed
from games.engine.cards import Card, card_name
from games.selectors.practice.count import CountedCard, Stretch
from games.strategy.practice.slips import Slip, slip_that_explains

# With more suspects than this, marking them all would point at nothing.
FEW = 6
MOST_ROUNDS_UNFOLDED = 3
LABELS = {Slip.MISSED: "missed?", Slip.TWICE: "twice?", Slip.WRONG_SIGN: "sign?"}
CAUSES = {
    Slip.MISSED: "missed",
    Slip.TWICE: "counted twice",
    Slip.WRONG_SIGN: "counted with the wrong sign",
}


class ShownCard(NamedTuple):
    code: Card
    tag: str
    so_far: str
    slip: str
    is_likely: bool


class ShownRound(NamedTuple):
    number: int
    id: str
    cards: list[ShownCard]


class ShownStretch(NamedTuple):
    name: str
    is_right: bool
    is_unfolded: bool
    said: str
    truth: str
    count_before: str
    explanation: str
    rounds: list[ShownRound]


def shown_stretches(stretches: Sequence[Stretch]) -> list[ShownStretch]:
    errors_before = [0, *(stretch.error for stretch in stretches)]
    return [_shown(each, before) for each, before in zip(stretches, errors_before, strict=False)]


def _shown(stretch: Stretch, error_before: float) -> ShownStretch:
    first = stretch.rounds[0].number
    last = stretch.rounds[-1].number
    are_few = len(_suspects(stretch)) <= FEW
    rounds = [
        ShownRound(
            each.number, each.id, [_shown_card(card, stretch, are_few) for card in each.cards]
        )
        for each in stretch.rounds
    ]
    return ShownStretch(
        name=f"Round {first}" if first == last else f"Rounds {first} to {last}",
        is_right=not stretch.error,
        is_unfolded=bool(stretch.error) and len(rounds) <= MOST_ROUNDS_UNFOLDED,
        said=signed(stretch.said),
        truth=signed(stretch.count),
        count_before=signed(stretch.count_before),
        explanation=_explanation(stretch, error_before) if stretch.error else "",
        rounds=rounds,
    )


def _slip(card: CountedCard, stretch: Stretch) -> Slip | None:
    return slip_that_explains(card.tag, stretch.error) if stretch.error else None


def _shown_card(card: CountedCard, stretch: Stretch, suspects_are_few: bool) -> ShownCard:
    slip = _slip(card, stretch)
    return ShownCard(
        code=card.code,
        tag=signed(card.tag),
        so_far=signed(card.so_far),
        slip=LABELS[slip] if slip else "",
        is_likely=slip is not None and (suspects_are_few or _is_easily_missed(card, slip)),
    )


def _explanation(stretch: Stretch, error_before: float) -> str:
    sentences = [f"You were {abs(stretch.error):g} too {'high' if stretch.error > 0 else 'low'}."]
    if stretch.error == error_before:
        sentences.append("So you were before, and you may have gone on from your own count.")
    if stretch.said == -stretch.count:
        sentences.append("You had the right figure with the wrong sign.")
    return " ".join([*sentences, _likely_cause(stretch)])


def _likely_cause(stretch: Stretch) -> str:
    suspects = _suspects(stretch)
    if not suspects:
        return "No one card, missed, counted twice or given the wrong sign, would explain that."
    if len(suspects) == 1:
        number, card, slip = suspects[0]
        return f"Most likely the {card_name(card.code)} in round {number} was {CAUSES[slip]}."
    causes = {slip: f"a {signed(card.tag)} {CAUSES[slip]}" for _, card, slip in suspects}
    either = ", or ".join(causes[slip] for slip in Slip if slip in causes)
    sentences = [f"Any one of {len(suspects)} cards would explain it: {either}."]
    if len(suspects) > FEW and any(_is_easily_missed(card, slip) for _, card, slip in suspects):
        sentences.append("Those in gold are the easiest to miss, as they came at a round’s end.")
    if len(suspects) > FEW and len(stretch.rounds) > 1:
        sentences.append("To narrow it down, have the count asked every round.")
    return " ".join(sentences)


def _suspects(stretch: Stretch) -> list[tuple[int, CountedCard, Slip]]:
    """Each card that would explain the error, after the number of its round."""
    cards = [(each.number, card) for each in stretch.rounds for card in each.cards]
    slips = [(number, card, _slip(card, stretch)) for number, card in cards]
    return [(number, card, slip) for number, card, slip in slips if slip]


def _is_easily_missed(card: CountedCard, slip: Slip | None) -> bool:
    return slip is Slip.MISSED and card.ends_the_round
