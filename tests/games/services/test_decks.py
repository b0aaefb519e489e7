from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F

from games.engine.cards import DECK
from games.models import Deck
from games.services.decks import delete_expired_decks, draw, new_deck, return_cards
from tests.threads import at_once


def leave_unused(deck, **time):
    Deck.objects.filter(pk=deck.pk).update(used_at=F("used_at") - timedelta(**time))


def test_draws_at_the_same_moment_never_give_a_card_twice(transactional_db):
    deck = new_deck(1)
    draws = at_once([partial(draw, deck.pk, 5)] * 12)
    assert sorted(card for _, cards in draws for card in cards) == sorted(DECK)


def test_returns_at_the_same_moment_lose_no_card(transactional_db):
    deck = new_deck(1)
    _, drawn = draw(deck.pk, 12)
    at_once([partial(return_cards, deck.pk, (card,)) for card in drawn])
    assert sorted(draw(deck.pk, 100)[1]) == sorted(DECK)


def test_a_deck_expires_after_14_days_unused_and_each_use_starts_them_again(db):
    deck = new_deck(1)
    for _ in range(2):
        leave_unused(deck, days=13, hours=23)
        draw(deck.pk, 1)
    leave_unused(deck, days=14)
    with pytest.raises(Deck.DoesNotExist):
        draw(deck.pk, 1)


def test_only_expired_decks_are_deleted(db):
    kept, expired = new_deck(1), new_deck(1)
    leave_unused(kept, days=13, hours=23)
    leave_unused(expired, days=14)
    assert delete_expired_decks() == 1
    assert list(Deck.objects.all()) == [kept]
