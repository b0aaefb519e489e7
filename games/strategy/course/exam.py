"""The exam's hands, which come as often as they do at a table."""

from random import Random

from games.engine.cards import Cards
from games.strategy.drills.hands import random_cards_of

from .syllabus import Syllabus

HANDS = 100
PASS_MARK = 95


def draw_hands(syllabus: Syllabus, random: Random) -> list[Cards]:
    """Each is the dealer's card, and then the player's."""
    chances = [meeting.chance for meeting in syllabus.meetings]
    hands = []
    for meeting in random.choices(syllabus.meetings, chances, k=HANDS):
        # A longer hand keeps its low cards first, so that it shows no draw to a finished hand.
        ranks = random.sample(meeting.hand, 2) if len(meeting.hand) == 2 else meeting.hand
        hands.append(random_cards_of((meeting.up, *ranks), random))
    return hands
