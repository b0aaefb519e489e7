"""When a shoe must be replaced, so that it never runs out in mid-round."""

from .cards import DECK, Cards, pips
from .errors import Invalid
from .rules import Rules

# Counting aces as 1, a hand takes its last card on 20 at most and the dealer on 16.
HAND_PIPS = 30
DEALER_PIPS = 26
DECK_PIPS = pips(DECK)


def pips_needed(rules: Rules, seats: int) -> int:
    return HAND_PIPS * rules.max_hands * seats + DEALER_PIPS


def needs_shuffle(rules: Rules, remaining: Cards, seats: int) -> bool:
    size = rules.decks * len(DECK)
    dealt_share = (size - len(remaining)) / size
    return dealt_share >= rules.penetration or pips(remaining) < pips_needed(rules, seats)


def check_shoe_fits(rules: Rules, seats: int) -> None:
    if rules.decks * DECK_PIPS < pips_needed(rules, seats):
        raise Invalid(
            f"A {rules.decks}-deck shoe could run out with {seats} seats of up to "
            f"{rules.max_hands} hands each. Use more decks, fewer seats or fewer hands.",
            "rules",
        )
