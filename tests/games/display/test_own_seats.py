"""Which places the page marks as the viewer's, and which as a leaver's."""

import re

import pytest

from games.live import pushes
from games.models import Player, Wallet
from games.services.table import play, seating
from tests.factories import PlayerFactory, TableFactory, play_round


@pytest.fixture(autouse=True)
def _everyone_has_one_name(monkeypatch):
    monkeypatch.setattr(Wallet, "owner_name", "Sam")


def marks(table, *viewers):
    push = pushes.read(table.pk, [Player.objects.get(pk=each.pk) for each in viewers])
    own = [re.search(r'data-own-seats="(.*?)"', controls)[1] for controls in push.controls]
    return own, push.felt.count("<small>left<")


def deal_to_both(table, ada, bob, stack):
    stack("TS 9S 9D TH 9H 8C")
    seating.join(table.pk, bob)
    play.bet(table.pk, bob, table.limits.min_bet)
    play_round(table, ada)


def test_a_newcomer_gets_a_leavers_place_once_its_cards_are_paid(ada, bob, stack):
    table = TableFactory(player=ada, seats=2)
    deal_to_both(table, ada, bob, stack)
    assert marks(table, ada, bob) == (["1", "2"], 0)
    seating.leave(table.pk, bob)
    newcomer = PlayerFactory()
    seating.join(table.pk, newcomer)
    assert marks(table, ada, newcomer) == (["1", ""], 1)
    seating.leave(table.pk, ada)
    assert marks(table, newcomer) == (["2"], 0)


def test_a_player_who_comes_back_has_their_cards_and_their_new_seat(ada, bob, stack):
    table = TableFactory(player=ada, seats=3)
    deal_to_both(table, ada, bob, stack)
    seating.leave(table.pk, bob)
    seating.join(table.pk, bob)
    assert marks(table, ada, bob) == (["1", "2 3"], 1)
