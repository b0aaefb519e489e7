from importlib import import_module

from django.apps import apps

from games.engine.cards import DECK
from games.models import Deck


def test_stored_decks_are_told_apart_by_their_order(db):
    stored = {
        "new": (DECK, False),
        "half_drawn": ((DECK * 20)[30:], False),
        "shuffled": (DECK[::-1], True),
        "one_swap": ((DECK[1], DECK[0], *DECK[2:]), True),
        "empty": ((), True),
    }
    for name, (cards, _) in stored.items():
        Deck.objects.create(pk=name, deck_count=20, undrawn=" ".join(cards))
    import_module("games.migrations.0003_deck_options").mark_unshuffled_decks(apps, None)
    found = {deck.pk: (tuple(deck.undrawn.split()), deck.shuffled) for deck in Deck.objects.all()}
    assert found == stored
