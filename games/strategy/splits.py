"""The value of splitting a pair."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb, perm
from typing import NamedTuple

from games.engine.moves import Action

from .outlook import Outlook, look_ahead_without, play_out
from .position import ACE, RANKS, Position, allowed_actions


class MeanNets(NamedTuple):
    """One split hand's mean net if its second card is of another rank, and if it pairs again."""

    other: float
    paired: float


def can_resplit(position: Position) -> bool:
    """Whether a hand that comes from this split could be split again."""
    rank = position.hand[0]
    paired_again = replace(position, split=True, hands=position.hands + 1)
    return Action.SPLIT in paired_again.actions and position.unseen[rank - 1] > 0


def split_room(position: Position) -> int:
    """The most pips that a hand from this split can draw."""
    return 10 if _takes_one_card(position) else 21 - position.hand[0]


def _takes_one_card(position: Position) -> bool:
    return position.hand[0] == ACE and not position.rules.hit_split_aces


def split_value(position: Position, outlook: Outlook) -> float:
    """The summed net of the resulting hands. `outlook` must look `split_room` pips ahead."""
    # A card is as likely to come later as sooner, so each of two hands is worth what the first is.
    nets = _nets_by_second_card(position, outlook)
    net = _with_resplits(position, outlook, nets) if can_resplit(position) else 2 * sum(nets)
    return net / float(outlook.weight[0])


def _nets_by_second_card(position: Position, outlook: Outlook) -> list[float]:
    rules = position.rules
    rank = position.hand[0]
    if _takes_one_card(position):
        return _nets_of_ace_and_one_card(outlook)
    plays = play_out(outlook, rank, has_ace=rank == ACE)
    nets = []
    for second, row in zip(RANKS, plays.children[0].tolist(), strict=True):
        net = max(plays.net_of_stand(row), plays.net_of_hit(row))
        if Action.DOUBLE in allowed_actions(
            rules, (rank, second), position.up, split=True, hands=2
        ):
            net = max(net, plays.net_of_double(row))
        nets.append(net)
    return nets


def _nets_of_ace_and_one_card(outlook: Outlook) -> list[float]:
    # An ace and any one card make the same total as a hard 11 and that card.
    plays = play_out(outlook, 11, has_ace=False)
    return [plays.net_of_stand(row) for row in plays.children[0].tolist()]


def _with_resplits(position: Position, outlook: Outlook, nets: list[float]) -> float:
    """Sums over every second card dealt, by the pair cards and other cards dealt before it.

    The one approximation: each further pair card that leaves the shoe is taken to change a
    hand's value as much as the first does.
    """
    rank = position.hand[0]
    cards = sum(position.unseen)
    pairs = position.unseen[rank - 1]
    outlook_later = look_ahead_without(rank, position, outlook, split_room(position))
    now = _mean_nets(nets, rank, pairs, cards)
    later = _mean_nets(_nets_by_second_card(position, outlook_later), rank, pairs - 1, cards - 1)

    def chance_of_run(length: int) -> float:
        """The chance that the next `length` cards are all pair cards."""
        return perm(pairs, length) / perm(cards, length) if length <= pairs else 0.0

    def net_after_run(length: int, seat_is_full: bool) -> float:
        other = now.other + length * (later.other - now.other)
        net = (chance_of_run(length) - chance_of_run(length + 1)) * other
        if seat_is_full:
            paired = now.paired + length * (later.paired - now.paired)
            net += chance_of_run(length + 1) * paired
        return net

    splits_left = position.rules.max_hands - position.hands - 1
    # By inclusion and exclusion, "another rank" is "any card" less "a pair card". That leaves
    # only runs of pair cards to value.
    return sum(
        (-1) ** extra * comb(others, extra) * net_after_run(paired + extra, seat_is_full)
        for paired, others, seat_is_full in _second_cards(splits_left)
        for extra in range(others + 1)
    )


def _mean_nets(nets: list[float], rank: int, pairs: int, cards: int) -> MeanNets:
    paired = nets[rank - 1]
    return MeanNets(
        other=(sum(nets) - paired) * cards / max(cards - pairs, 1),
        paired=paired * cards / max(pairs, 1),
    )


def _second_cards(
    splits_left: int, paired: int = 0, others: int = 0
) -> Iterator[tuple[int, int, bool]]:
    """Each history in which a hand awaits its second card, and whether the seat is full by then."""
    waiting = 2 + paired - others
    if paired == splits_left:
        # From here on no card changes the number of hands, so none needs telling apart.
        yield from [(paired, others, True)] * waiting
    elif waiting:
        yield paired, others, False
        yield from _second_cards(splits_left, paired + 1, others)
        yield from _second_cards(splits_left, paired, others + 1)
