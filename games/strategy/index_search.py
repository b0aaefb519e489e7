"""Computes the indices for any rules and system, and what each is worth.

Each cell is valued exactly on the average shoe at three true counts, and a parabola through those
values gives the rest. An index is the count at which an action overtakes its rivals, rounded.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias, cast

import numpy as np

from games.engine.cards import DECK
from games.engine.moves import Action
from games.engine.rules import Rules

from .book import Book, chance_of_hand
from .chart import CELLS, Cell
from .counting import System
from .frequencies import CHANCES, meetings
from .indices import HIGHEST, INSURANCE, LOWEST, PAIR_QUESTIONS, QUESTIONS, IndexPlay, cell_asked
from .multisets import Floats
from .position import ACE, Position, Ranks, Unseen, unseen_after
from .values import action_values, insurance_value

STEP = 0.1
TRUE_COUNTS = np.arange(-30 + STEP / 2, 30, STEP)
# These are Hi-Lo's counts. Other systems are sampled at the same shoes.
SAMPLED_COUNTS = np.array([-8, 0, 8])
# Worth is for a typical counter: the shoe is dealt this far, and bets follow Hi-Lo's true count.
TYPICAL_DEPTHS = np.linspace(0.01, 0.75, 75)
TYPICAL_RAMP = (1, 2, 4, 6, 8)

Question: TypeAlias = tuple[str, Action]
"""A cell's key, and the action that is asked about."""
Hands: TypeAlias = dict[Ranks, float]
"""Each with its chance."""


def compute_indices(
    rules: Rules, book: Book, system: System, between_steps: Callable[[], None] = lambda: None
) -> tuple[IndexPlay, ...]:
    """The most valuable first. Insurance is among them, whether or not the rules offer it."""
    asked_of = _hands_by_question(rules, book)
    staked = _staked_at_each_count(rules.decks, system)
    plays = []
    for key, action, lead in _leads(rules, book, system, asked_of):
        between_steps()
        index = _index_of(lead)
        if index is None:
            continue
        is_book = key != INSURANCE and _lead_of(action, book.values[key]) > 0
        gains = lead * ((index <= TRUE_COUNTS).astype(int) - is_book)
        chance = CHANCES[ACE] if key == INSURANCE else sum(asked_of[key, action].values())
        plays.append(IndexPlay(key, action, index, worth=chance * float(staked @ gains)))
    return tuple(sorted(plays, key=lambda play: -play.worth))


def _hands_by_question(rules: Rules, book: Book) -> dict[Question, Hands]:
    asked_of: dict[Question, Hands] = defaultdict(dict)
    for meeting in meetings(rules, book):
        for action in QUESTIONS:
            if action in meeting.legal:
                key = cell_asked(action, meeting.hand, meeting.up, meeting.legal)
                asked_of[key, action][meeting.hand] = meeting.chance
            if action is meeting.play:
                break
    return asked_of


def _leads(
    rules: Rules, book: Book, system: System, asked_of: dict[Question, Hands]
) -> Iterator[tuple[str, Action, Floats]]:
    """For each cell and action, how far it is ahead of its rivals at every count."""
    shoes = _sampled_shoes(np.array(unseen_after(rules.decks, [ACE])), system)
    yield INSURANCE, Action.INSURE, _parabola(system, [insurance_value(s) / 2 for s in shoes])
    for key in book.values:
        cell = CELLS[key]
        before_the_hand = unseen_after(rules.decks, [cell.up])
        two_cards = {hand: chance_of_hand(hand, before_the_hand) for hand in cell.row.hands}
        curves = _curves(rules, cell, two_cards, system)
        for action in PAIR_QUESTIONS if cell.row.kind == "pair" else QUESTIONS:
            # A hard total that may bust is often made of many small cards, which leave a richer
            # shoe than their count says.
            can_bust = cell.row.kind == "hard" and cell.row.number > 11
            if action is Action.STAND and can_bust and asked_of[key, action]:
                curves = _curves(rules, cell, asked_of[key, action], system)
            if action in curves:
                yield key, action, _lead_of(action, curves)


def _lead_of(action: Action, values: Mapping[Action, Any]) -> Any:
    """Over the best of the actions that are asked about later. Values are numbers, or curves."""
    later = (*QUESTIONS[QUESTIONS.index(action) + 1 :], Action.HIT)
    return values[action] - np.max([values[rival] for rival in later if rival in values], axis=0)


def _curves(rules: Rules, cell: Cell, hands: Hands, system: System) -> dict[Action, Floats]:
    """Each action's value at every count."""
    # Where a split is a toss-up, so is a resplit. Leaving resplits out therefore moves no index.
    rules = replace(rules, max_hands=2 if cell.row.kind == "pair" else 1)
    left_by_each = [unseen_after(rules.decks, [*hand, cell.up]) for hand in hands]
    fresh = np.average(left_by_each, weights=list(hands.values()), axis=0)
    shoes = _sampled_shoes(fresh, system)
    samples = [action_values(Position(rules, cell.row.hands[0], cell.up, shoe)) for shoe in shoes]
    return {action: _parabola(system, [each[action] for each in samples]) for action in samples[0]}


def _sampled_shoes(fresh: Floats, system: System) -> list[Unseen]:
    return [_average_shoe(fresh, system, count) for count in SAMPLED_COUNTS * system.scale]


def _average_shoe(fresh: Floats, system: System, true_count: float) -> Unseen:
    """These cards, with each rank thinned in step with its tag. That leaves parts of cards."""
    tags = np.array(system.tags)
    mean = np.average(tags, weights=fresh)
    variance = np.average((tags - mean) ** 2, weights=fresh)
    # The tags of a whole shoe add up to 0, so the unseen ones add up to minus the running count.
    wanted_mean = -true_count / len(DECK)
    thinned = fresh * (1 + (tags - mean) * (wanted_mean - mean) / variance)
    return cast(Unseen, tuple(thinned.tolist()))


def _parabola(system: System, samples: list[float]) -> Floats:
    return np.polyval(np.polyfit(SAMPLED_COUNTS * system.scale, samples, deg=2), TRUE_COUNTS)


def _index_of(lead: Floats) -> int | None:
    """None unless the action is behind at the lowest count in range and ahead at the highest."""
    in_range = (TRUE_COUNTS > LOWEST - 0.5) & (TRUE_COUNTS < HIGHEST + 0.5)
    is_ahead = lead[in_range] > 0
    if is_ahead[0] or not is_ahead[-1]:
        return None
    return round(float(TRUE_COUNTS[in_range][is_ahead.argmax()]))


def _staked_at_each_count(decks: int, system: System) -> Floats:
    """The chance of each count times the bet there. At one depth, the count is nearly normal."""
    cards = decks * len(DECK)
    depths = TYPICAL_DEPTHS[:, None]
    swings = len(DECK) * system.swing * np.sqrt(depths / ((1 - depths) * cards))
    densities = np.exp(-0.5 * (TRUE_COUNTS / swings) ** 2) / (swings * math.sqrt(math.tau))
    hi_lo_counts = np.floor(TRUE_COUNTS / system.scale).astype(int)
    bets = np.take(TYPICAL_RAMP, hi_lo_counts, mode="clip")
    return cast(Floats, STEP * densities.mean(axis=0) * bets)
