"""Estimates the player's edge from a partly dealt shoe, by the effect of removing each rank."""

from games.engine import versions
from games.engine.cards import DECK
from games.engine.rules import Rules

from .book import BLACKJACK, chance_of_hand
from .position import Unseen, full_shoe

# What taking an ace, a two, …, a ten-value from a deck adds to the edge, in percent. These are
# the exact changes under the default rules, where blackjack pays 3 to 2, scaled to one deck.
EFFECTS = (-0.593, 0.385, 0.444, 0.583, 0.739, 0.438, 0.279, -0.010, -0.195, -0.497)
USUAL_PAYOUT = 1.5


def estimated_edge(rules: Rules, full_edge: float, unseen: Unseen) -> float:
    """The expected net per unit bet on a round from these cards, given that of a full shoe."""
    full = full_shoe(rules.decks)
    paid, staked = versions.PAYOUTS[versions.CURRENT].blackjack[rules.blackjack_pays]
    more_blackjacks = chance_of_hand(BLACKJACK, unseen) - chance_of_hand(BLACKJACK, full)
    short_pay = (USUAL_PAYOUT - paid / staked) * more_blackjacks
    return full_edge + _effect_of_a_deck(full) - _effect_of_a_deck(unseen) - short_pay


def _effect_of_a_deck(cards: Unseen) -> float:
    """The sum of the effects of 51 cards in these proportions."""
    total = sum(effect * count for effect, count in zip(EFFECTS, cards, strict=True))
    return total / sum(cards) * (len(DECK) - 1) / 100
