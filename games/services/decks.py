"""The deck API's decks."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils import timezone

from games.engine.cards import Card, Cards
from games.engine.errors import Invalid, quoted
from games.models import Deck

from .transactions import writing


class DeckCountOutOfRange(Invalid):
    pass


def new_deck(
    deck_count: int,
    *,
    cards: Cards | None = None,
    jokers_enabled: bool | None = None,
    shuffled: bool = True,
) -> Deck:
    if not 1 <= deck_count <= Deck.MAX_COUNT:
        raise DeckCountOutOfRange(
            f"deck_count must be from 1 to {Deck.MAX_COUNT}, not {quoted(deck_count)}."
        )
    deck = Deck(deck_count=deck_count, shuffled=shuffled)
    _choose_cards(deck, cards, jokers_enabled)
    deck.undrawn = " ".join(_shuffled(deck.all_cards) if shuffled else deck.all_cards)
    with writing():
        deck.save(force_insert=True)
    return deck


def keep_alive(deck_id: str) -> Deck:
    """The deck as it stands. Asking about a deck is a use of it, so it puts off the expiry."""
    with _locked_deck(deck_id) as deck:
        return deck


def draw(deck_id: str, count: int) -> tuple[Deck, Cards]:
    """The deck and its top `count` cards, or as many as it had left."""
    with _locked_deck(deck_id) as deck:
        cards = deck.undrawn.split()
        deck.undrawn = " ".join(cards[count:])
        deck.save(update_fields=["undrawn"])
    return deck, tuple(cards[:count])


def return_cards(deck_id: str, cards: Cards | None = None) -> Deck:
    """Puts these cards, or all that were drawn, at the bottom. One not drawn is passed over."""
    with _locked_deck(deck_id) as deck:
        undrawn = deck.undrawn.split()
        drawn = Counter(deck.all_cards) - Counter(undrawn)
        returned = deck.all_cards if cards is None else cards
        for card in returned:
            if drawn[card] > 0:
                drawn[card] -= 1
                undrawn.append(card)
        deck.undrawn = " ".join(undrawn)
        deck.save(update_fields=["undrawn"])
    return deck


def shuffle_all(
    deck_id: str, *, cards: Cards | None = None, jokers_enabled: bool | None = None
) -> Deck:
    with _locked_deck(deck_id) as deck:
        _choose_cards(deck, cards, jokers_enabled)
        deck.undrawn = " ".join(_shuffled(deck.all_cards))
        deck.shuffled = True
        deck.save()
    return deck


def shuffle_remaining(deck_id: str) -> Deck:
    with _locked_deck(deck_id) as deck:
        deck.undrawn = " ".join(_shuffled(deck.undrawn.split()))
        deck.shuffled = True
        deck.save(update_fields=["undrawn", "shuffled"])
    return deck


def delete_expired_decks() -> int:
    with writing():
        expired = Deck.objects.filter(used_at__lte=timezone.now() - Deck.LIFETIME)
        count, _ = expired.delete()
        return count


def _choose_cards(deck: Deck, cards: Cards | None, jokers_enabled: bool | None) -> None:
    """Sets which cards the deck is made of. An argument that is None changes nothing."""
    if cards == ():
        raise Invalid("A partial deck needs at least one card, such as cards=AS,2S,KH.")
    if cards is not None:
        deck.chosen = " ".join(cards)
    if jokers_enabled is not None:
        deck.jokers_enabled = jokers_enabled
    size = len(deck.all_cards)
    if size > Deck.MAX_CARDS:
        raise Invalid(f"A deck holds at most {Deck.MAX_CARDS:,} cards, not {size:,}.")


@contextmanager
def _locked_deck(deck_id: str) -> Iterator[Deck]:
    """Locks the deck and marks it as used. An expired deck is not found, even before deletion."""
    with writing():
        now = timezone.now()
        unexpired = Deck.objects.filter(pk=deck_id, used_at__gt=now - Deck.LIFETIME)
        # The update takes the row's lock, so that two draws cannot read the same top card.
        updated = unexpired.update(used_at=now)
        if not updated:
            raise Deck.DoesNotExist
        yield Deck.objects.get(pk=deck_id)


def _shuffled(cards: Sequence[Card]) -> Cards:
    return tuple(secrets.SystemRandom().sample(cards, len(cards)))
