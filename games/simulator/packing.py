"""Packs the rules and a playbook into the kernel's tables, by asking the engine about each hand."""

from itertools import product
from typing import Any

import numpy as np

from games.engine import versions
from games.engine.cards import total
from games.engine.moves import Action
from games.engine.play import dealer_draws
from games.engine.rules import Rules
from games.engine.shoe import is_spent, pips_needed
from games.strategy.counting import System
from games.strategy.indices import Playbook
from games.strategy.position import ACE, RANKS, Ranks, allowed_actions, cards_of, full_shoe

from . import layout
from .layout import FURTHEST_COUNT, HAS_ACE

CODES = {
    Action.STAND: layout.STAND,
    Action.HIT: layout.HIT,
    Action.DOUBLE: layout.DOUBLE,
    Action.SPLIT: layout.SPLIT,
    Action.SURRENDER: layout.SURRENDER,
}
MOST_PIPS = HAS_ACE - 1


def pack_game(rules: Rules, system: System, playbook: Playbook) -> Any:
    game = np.zeros(1, layout.GAME)[0]
    _pack_rules(game, rules)
    game["tags"][1:] = [layout.TAG_SCALE * tag for tag in system.tags]
    game["insures_from"] = layout.NEVER
    if rules.insurance and playbook.insures_from is not None:
        game["insures_from"] = playbook.insures_from + FURTHEST_COUNT
    _pack_hands(game, playbook)
    _pack_dealer(game, rules)
    _pack_first_plays(game, rules, playbook)
    return game


def new_shoe(decks: int, random: int) -> Any:
    """In order. The kernel shuffles it, starting from this random number."""
    shoe = np.zeros(1, layout.SHOE)[0]
    cards = np.repeat(RANKS, full_shoe(decks))
    shoe["cards"][: len(cards)] = cards
    shoe["random"] = random
    return shoe


def _pack_rules(game: Any, rules: Rules) -> None:
    cards = sum(full_shoe(rules.decks))
    needed = pips_needed(rules, seats=1)
    starts = [
        dealt for dealt in range(cards) if not is_spent(rules, cards - dealt, needed, seats=1)
    ]
    blackjack_odds = versions.PAYOUTS[versions.CURRENT].blackjack[rules.blackjack_pays]
    game["cards"] = cards
    game["last_start"] = max(starts, default=0)
    game["pips_needed"] = needed
    game["hole_card"] = rules.hole_card
    game["peeks"] = rules.dealer_peeks
    game["even_money"] = rules.even_money
    game["max_hands"] = rules.max_hands
    game["blackjack_pays"] = blackjack_odds.on(layout.BET)


def _pack_hands(game: Any, playbook: Playbook) -> None:
    for code in range(layout.HANDS):
        hand = _example_of(code)
        game["totals"][code] = total(cards_of(hand))
        game["with_card"][code, 1:] = [_code_of((*hand, rank)) for rank in RANKS]
        if len(hand) > 1 and game["totals"][code] < 21:
            for up in RANKS:
                plays = _by_count(playbook, hand, up, (Action.HIT, Action.STAND))
                game["stands_from"][up, code] = plays.count(layout.HIT)


def _pack_dealer(game: Any, rules: Rules) -> None:
    for code in range(layout.HANDS):
        cards = cards_of(_example_of(code))
        draws = bool(cards) and dealer_draws(cards, rules)
        game["dealer_draws"][code] = draws
        game["dealer_with_card"][code] = game["with_card"][code] if draws else code
        game["to_beat"][code] = total(cards) if 0 < total(cards) <= 21 else 1


def _code_of(hand: Ranks) -> int:
    return min(sum(hand), MOST_PIPS) + HAS_ACE * (ACE in hand)


def _example_of(code: int) -> Ranks:
    """A hand with this code, of as many cards as it can have. Some codes are no hand's."""
    has_ace, pips = divmod(code, HAS_ACE)
    if has_ace:
        return (ACE,) * pips
    twos, odd = divmod(pips, 2)
    return (2,) * (twos - odd) + (3,) * odd


def _pack_first_plays(game: Any, rules: Rules, playbook: Playbook) -> None:
    origins = {
        layout.DEALT: (False, 1),
        layout.SPLIT_OFF: (True, 2),
        layout.SEAT_FULL: (True, rules.max_hands),
    }
    for origin, (is_split, hands) in origins.items():
        for up, first, second in product(RANKS, repeat=3):
            hand = (first, second)
            legal = allowed_actions(rules, hand, up, is_split, hands)
            if legal:
                plays = _by_count(playbook, hand, up, legal)
                game["first_plays"][origin, :, up, first, second] = plays


def _by_count(playbook: Playbook, hand: Ranks, up: int, legal: tuple[Action, ...]) -> list[int]:
    plays: list[int] = []
    for start in (-FURTHEST_COUNT, *playbook.turning_points(hand, up, legal)):
        play = CODES[playbook.play(hand, up, legal, start)]
        plays[start + FURTHEST_COUNT :] = [play] * (FURTHEST_COUNT - start + 1)
    return plays
