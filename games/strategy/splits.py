"""The value of splitting a pair."""

from collections.abc import Iterator
from math import comb, perm
from typing import NamedTuple

from games.engine.moves import Action

from .outlook import Outlook, look_ahead, play_out
from .position import ACE, RANKS, Position, allowed_actions, without


class Halves(NamedTuple):
    """One split hand's mean net if its second card is of another rank, and if it pairs again."""

    other: float
    paired: float


def resplits(position: Position) -> bool:
    """Whether a hand that comes from this split could be split again."""
    rank, hands = position.hand[0], position.hands + 1
    again = allowed_actions(position.rules, position.hand, split=True, hands=hands)
    return Action.SPLIT in again and position.unseen[rank - 1] > 0


def split_room(rank: int) -> int:
    """The most pips that a split hand can draw."""
    return 10 if rank == ACE else 21 - rank


def split_value(position: Position, outlook: Outlook) -> float:
    """The sum over the hands that result. `outlook` must have the `split_room`."""
    # A card is as likely to come later as sooner, so each of two hands is worth what the first is.
    nets = _nets_by_second_card(position, outlook)
    net = _with_resplits(position, nets) if resplits(position) else 2 * sum(nets)
    return net / float(outlook.weight[0])


def _nets_by_second_card(position: Position, outlook: Outlook) -> list[float]:
    rules, rank = position.rules, position.hand[0]
    if rank == ACE:
        return _nets_of_one_card(outlook)
    plays, nets = play_out(outlook, rank, has_ace=False), []
    for second, row in zip(RANKS, plays.children[0].tolist(), strict=True):
        net = max(plays.net_of_stand(row), plays.net_of_hit(row))
        if Action.DOUBLE in allowed_actions(rules, (rank, second), split=True, hands=2):
            net = max(net, plays.net_of_double(row))
        nets.append(net)
    return nets


def _nets_of_one_card(outlook: Outlook) -> list[float]:
    # An ace and any one card make the same total as a hard 11 and that card.
    plays = play_out(outlook, 11, has_ace=False)
    return [plays.net_of_stand(row) for row in plays.children[0].tolist()]


def _with_resplits(position: Position, nets: list[float]) -> float:
    """Sums over every second card dealt, by the pair cards and other cards dealt before it.

    The one approximation: each further pair card that leaves the shoe is taken to change a
    hand's value as much as the first does.
    """
    rank, cards = position.hand[0], sum(position.unseen)
    pairs = position.unseen[rank - 1]
    fewer = look_ahead(position.rules, position.up, without(position.unseen, [rank]), 21 - rank)
    now = _halves(nets, rank, pairs, cards)
    then = _halves(_nets_by_second_card(position, fewer), rank, pairs - 1, cards - 1)

    def run(length: int) -> float:
        return perm(pairs, length) / perm(cards, length) if length <= pairs else 0.0

    def after_run(length: int, full: bool) -> float:
        other, paired = (a + length * (b - a) for a, b in zip(now, then, strict=True))
        return (run(length) - run(length + 1)) * other + full * run(length + 1) * paired

    # "Another rank" is "any card" less "a pair card", which leaves only runs of pair cards.
    return sum(
        (-1) ** extra * comb(others, extra) * after_run(paired + extra, full)
        for paired, others, full in _second_cards(position.rules.max_hands - position.hands - 1)
        for extra in range(others + 1)
    )


def _halves(nets: list[float], rank: int, pairs: int, cards: int) -> Halves:
    paired = nets[rank - 1]
    return Halves(
        other=(sum(nets) - paired) * cards / max(cards - pairs, 1),
        paired=paired * cards / max(pairs, 1),
    )


def _second_cards(spare: int, paired: int = 0, others: int = 0) -> Iterator[tuple[int, int, bool]]:
    """Each history in which a hand awaits its second card, and whether the seat is full by then."""
    waiting = 2 + paired - others
    if paired == spare:
        # From here on no card changes the number of hands, so none needs telling apart.
        yield from [(paired, others, True)] * waiting
    elif waiting:
        yield paired, others, False
        yield from _second_cards(spare, paired + 1, others)
        yield from _second_cards(spare, paired, others + 1)
