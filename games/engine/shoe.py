"""When a shoe must be replaced, so that it never runs out in mid-round."""

from .cards import DECK, Cards, pips
from .errors import Invalid
from .rules import MAX_SEATS, Rules

# Counting aces as 1, a hand takes its last card on 20 at most and the dealer on 16.
HAND_PIPS = 30
DEALER_PIPS = 26
DECK_PIPS = pips(DECK)


def pips_needed(rules: Rules, seats: int) -> int:
    return HAND_PIPS * rules.max_hands * seats + DEALER_PIPS


def needs_shuffle(rules: Rules, remaining: Cards, seats: int) -> bool:
    return is_spent(rules, len(remaining), pips(remaining), seats)


def is_spent(rules: Rules, cards_left: int, pips_left: int, seats: int) -> bool:
    size = rules.decks * len(DECK)
    dealt_share = (size - cards_left) / size
    return dealt_share >= rules.penetration or pips_left < pips_needed(rules, seats)


def most_seats(rules: Rules) -> int:
    """How many players a full shoe can see through any round."""
    shoe_pips = rules.decks * DECK_PIPS
    return max(n for n in range(1, MAX_SEATS + 1) if pips_needed(rules, n) <= shoe_pips)


def check_shoe_fits(rules: Rules, seats: int) -> None:
    if rules.decks * DECK_PIPS < pips_needed(rules, seats):
        raise Invalid(
            f"A {rules.decks}-deck shoe could run out with {seats} seats of up to "
            f"{rules.max_hands} hands each. Use more decks, fewer seats or fewer hands.",
            "rules",
        )
