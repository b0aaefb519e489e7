"""How many can play at a table whose shoe is still worth counting."""

from games.engine.cards import DECK
from games.engine.rules import MAX_SEATS, Rules
from games.engine.shoe import DECK_PIPS, pips_needed

USUAL_CARDS_IN_A_HAND = 2.7


def most_counting_seats(rules: Rules) -> int:
    """The most with which a shoe usually lasts for more than one round. It may be 0."""
    fitting = [seats for seats in range(1, MAX_SEATS + 1) if _outlasts_a_round(rules, seats)]
    return max(fitting, default=0)


def _outlasts_a_round(rules: Rules, seats: int) -> bool:
    share_in_reserve = pips_needed(rules, seats) / (rules.decks * DECK_PIPS)
    cards_dealt = min(rules.penetration, 1 - share_in_reserve) * rules.decks * len(DECK)
    return cards_dealt > USUAL_CARDS_IN_A_HAND * (seats + 1)
