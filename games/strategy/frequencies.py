"""How often a player of the book meets each cell of the chart."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from games.engine.moves import Action
from games.engine.rules import Rules

from .book import Book
from .position import RANKS, Ranks, allowed_actions, blackjack_rank, full_shoe

CHANCES = dict(zip(RANKS, (cards / sum(full_shoe(1)) for cards in full_shoe(1)), strict=True))
NEGLIGIBLE = 2e-5


class Meeting(NamedTuple):
    hand: Ranks
    up: int
    legal: tuple[Action, ...]
    play: Action
    chance: float
    """In one round."""


def meetings(rules: Rules, book: Book) -> Iterator[Meeting]:
    """A round's decisions, roughly.

    No card changes another's chance, and split hands and very rare hands are left out.
    """
    for up in RANKS:
        chance = CHANCES[up]
        second = blackjack_rank(rules, up)
        if second and rules.dealer_peeks:
            chance *= 1 - CHANCES[second]
        hands = _with_another_card({(rank,): chance * CHANCES[rank] for rank in RANKS})
        while hands:
            met = list(_decisions_of(hands, up, rules, book))
            yield from met
            hit = {each.hand: each.chance for each in met if each.play is Action.HIT}
            hands = _with_another_card(hit)


def _decisions_of(
    hands: dict[Ranks, float], up: int, rules: Rules, book: Book
) -> Iterator[Meeting]:
    for hand, chance in hands.items():
        legal = allowed_actions(rules, hand, up)
        if legal:
            yield Meeting(hand, up, legal, book.play(hand, up, legal), chance)


def _with_another_card(hands: Mapping[Ranks, float]) -> dict[Ranks, float]:
    longer: dict[Ranks, float] = defaultdict(float)
    for hand, chance in hands.items():
        for rank in RANKS:
            longer[tuple(sorted([*hand, rank]))] += chance * CHANCES[rank]
    return {hand: chance for hand, chance in longer.items() if chance > NEGLIGIBLE}
