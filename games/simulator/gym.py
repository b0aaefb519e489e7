"""A Gymnasium environment over the site's own engine. It needs the extra `gym`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from games.engine.cards import DECK, PIPS, Cards, is_soft
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.engine.play import apply, deal
from games.engine.rules import Rules
from games.engine.shoe import needs_shuffle
from games.engine.state import Hand, Round
from games.strategy.book import Book, compute_book
from games.strategy.position import RANKS, Position, Unseen, ranks_of
from games.strategy.values import Values, action_values, insurance_value

__all__ = ["ACTIONS", "BlackjackEnv"]

ACTIONS = ("stand", "hit", "double", "split", "surrender", "insure", "decline")
BET = 100
PLAY, INSURANCE, OVER = range(3)

Observation: TypeAlias = tuple[int, ...]
"""The total, whether it is soft, the up card, whether it may double, split and surrender, and the
stage: `PLAY`, `INSURANCE` or `OVER`."""
OBSERVED_SIZES = (32, 2, 11, 2, 2, 2, 3)
Info: TypeAlias = dict[str, Any]


class BlackjackEnv(gymnasium.Env[Observation, int]):
    """An episode is one round for one unit. The shoe goes on from round to round, as at a table."""

    def __init__(
        self,
        rules: Rules | Mapping[str, Any] | None = None,
        regret: bool = False,
        render_mode: None = None,
    ) -> None:
        """It draws nothing, but training scripts often pass `render_mode=None`."""
        self.rules = rules if isinstance(rules, Rules) else Rules.parse(rules or {})
        self.action_space = spaces.Discrete(len(ACTIONS))  # type: ignore[assignment]
        parts: list[Any] = [spaces.Discrete(size) for size in OBSERVED_SIZES]
        self.observation_space = spaces.Tuple(parts)
        self._gives_regret = regret
        self._round: Round | None = None
        self._is_paid = False
        self._regrets = np.zeros(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """A seed, or a round left unfinished, brings a new shoe."""
        super().reset(seed=seed)
        shoe: Cards = ()
        if seed is None and self._round and self._round.settled:
            shoe = self._round.shoe[self._round.drawn :]
        if needs_shuffle(self.rules, shoe, seats=1):
            cards = DECK * self.rules.decks
            shoe = tuple(cards[place] for place in self.np_random.permutation(len(cards)).tolist())
        self._round = deal(self.rules, shoe, [BET])
        self._is_paid = False
        return self._look(self._round)

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """An action outside the mask stands, or declines insurance, and sets `illegal`."""
        if self._round is None or self._is_paid:
            raise gymnasium.error.ResetNeeded("Call reset() to deal a round.")
        if action not in self.action_space:
            raise ValueError(f"An action is a number from 0 to {len(ACTIONS) - 1}, not {action!r}.")
        legal = _legal(self._round)
        chosen = Action(ACTIONS[action])
        about_the_step: Info = {"illegal": chosen not in legal}
        if chosen not in legal:
            chosen = Action.DECLINE if Action.DECLINE in legal else Action.STAND
        if self._gives_regret:
            about_the_step["regret"] = float(self._regrets[ACTIONS.index(chosen)])
        if not self._round.settled:
            amount = BET // 2 if chosen is Action.INSURE else 0
            self._round = apply(self._round, 0, Move(chosen, amount))
        self._is_paid = self._round.settled
        reward = self._round.seats[0].net / BET if self._is_paid else 0.0
        observation, info = self._look(self._round)
        return observation, reward, self._is_paid, False, info | about_the_step

    def action_masks(self) -> NDArray[np.int8]:
        legal = _legal(self._round) if self._round else ()
        return np.array([name in legal for name in ACTIONS], np.int8)

    def _look(self, round_: Round) -> tuple[Observation, Info]:
        hand = _hand_in_play(round_)
        up = PIPS[round_.dealer[0]]
        legal = _legal(round_)
        stage = INSURANCE if Action.DECLINE in legal else PLAY
        choices = [each in legal for each in (Action.DOUBLE, Action.SPLIT, Action.SURRENDER)]
        seen = (hand.total, is_soft(hand.cards), up, *choices, OVER if round_.settled else stage)
        info: Info = {"action_mask": self.action_masks(), "unseen": _unseen(round_)}
        if self._gives_regret:
            values = _values(round_, info["unseen"])
            best = max(values.values())
            self._regrets = np.array([best - values.get(Action(each), -np.inf) for each in ACTIONS])
            book = legal[0] if round_.settled else self._book.play(ranks_of(hand.cards), up, legal)
            info |= {"regrets": self._regrets.copy(), "book": ACTIONS.index(book)}
        return tuple(map(int, seen)), info

    @cached_property
    def _book(self) -> Book:
        return compute_book(self.rules)


def _legal(round_: Round) -> tuple[Action, ...]:
    """A round that a blackjack ends at the deal takes one stand, so that its reward is counted."""
    return (Action.STAND,) if round_.settled else legal_actions(round_, 0)


def _hand_in_play(round_: Round) -> Hand:
    return round_.hand_at(round_.turn) if round_.turn else round_.seats[0].hands[-1]


def _unseen(round_: Round) -> Unseen:
    hole = () if round_.settled else round_.dealer[1:]
    ranks = ranks_of(round_.shoe[round_.drawn :] + hole)
    return tuple(ranks.count(rank) for rank in RANKS)


def _values(round_: Round, unseen: Unseen) -> Values:
    if round_.settled:
        return {Action.STAND: 0}
    if round_.turn is None:
        return {Action.INSURE: insurance_value(unseen) / 2, Action.DECLINE: 0}
    hand = _hand_in_play(round_)
    hands = len(round_.seats[0].hands)
    up = PIPS[round_.dealer[0]]
    return action_values(
        Position(round_.rules, ranks_of(hand.cards), up, unseen, hand.split, hands)
    )


gymnasium.register("BlackjackTable-v0", entry_point=f"{__name__}:BlackjackEnv")
