"""The deck API's decks."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils import timezone

from games.engine.cards import DECK, Card, Cards
from games.engine.errors import Invalid, quoted
from games.models import Deck

from .transactions import writing


class DeckCountOutOfRange(Invalid):
    pass


def new_deck(deck_count: int, *, shuffled: bool = True) -> Deck:
    if not 1 <= deck_count <= Deck.MAX_COUNT:
        raise DeckCountOutOfRange(
            f"deck_count must be from 1 to {Deck.MAX_COUNT}, not {quoted(deck_count)}."
        )
    cards = _shuffled(DECK * deck_count) if shuffled else DECK * deck_count
    with writing():
        return Deck.objects.create(deck_count=deck_count, undrawn=" ".join(cards))


def draw(deck_id: str, count: int) -> tuple[Deck, Cards]:
    """The deck and its top `count` cards, or as many as it had left."""
    with _locked_deck(deck_id) as deck:
        cards = deck.undrawn.split()
        deck.undrawn = " ".join(cards[count:])
    return deck, tuple(cards[:count])


def reshuffle(deck_id: str, *, only_remaining: bool = False) -> Deck:
    with _locked_deck(deck_id) as deck:
        cards = deck.undrawn.split() if only_remaining else DECK * deck.deck_count
        deck.undrawn = " ".join(_shuffled(cards))
    return deck


def delete_expired_decks() -> int:
    with writing():
        return Deck.objects.filter(used_at__lte=timezone.now() - Deck.LIFETIME).delete()[0]


@contextmanager
def _locked_deck(deck_id: str) -> Iterator[Deck]:
    """Saves the cards afterwards. An expired deck is gone, whether or not it is deleted yet."""
    with writing():
        now = timezone.now()
        # The update takes the row's lock, so that two draws cannot read the same top card.
        if not Deck.objects.filter(pk=deck_id, used_at__gt=now - Deck.LIFETIME).update(used_at=now):
            raise Deck.DoesNotExist
        deck = Deck.objects.get(pk=deck_id)
        yield deck
        deck.save(update_fields=["undrawn"])


def _shuffled(cards: Sequence[Card]) -> Cards:
    return tuple(secrets.SystemRandom().sample(cards, len(cards)))
