"""A request that was let in before its account was deleted leaves nothing behind."""

from functools import partial

import pytest

from games.engine.errors import Invalid
from games.models import Bet, Game, Player, Seat
from games.selectors.audit import audit
from games.services import accounts
from games.services.table import play, seating
from tests.factories import PASSWORD, CasinoFactory, PlayerFactory, TableFactory
from tests.notation import dollars
from tests.threads import at_once


def left_behind(player):
    return [*Seat.objects.filter(player=player), *Bet.objects.filter(player=player, net=None)]


def waiting_table(host):
    """Its host has not bet, so a bet here stays open."""
    return TableFactory(player=host, seats=3)


def join_and_bet(table, player):
    seating.join(table.pk, player)
    play.bet(table.pk, player, dollars(50))


def test_a_deleted_account_gets_no_seat(ada, bob):
    shared = waiting_table(bob)
    accounts.delete_account(ada)
    for sit in (
        partial(seating.open_table, ada, Game.at(shared.casino)),
        partial(seating.solo_table, ada, Game.at(shared.casino)),
        partial(seating.join, shared.pk, ada),
    ):
        with pytest.raises(Invalid, match="account is closed"):
            sit()
    assert left_behind(ada) == []


def test_a_seat_taken_while_the_others_are_left_does_not_stay(ada, bob, table, monkeypatch):
    shared = waiting_table(bob)
    leave = seating.leave

    def leave_and_sit_elsewhere(table_id, player):
        leave(table_id, player)
        with pytest.raises(Invalid):
            join_and_bet(shared, ada)

    monkeypatch.setattr(seating, "leave", leave_and_sit_elsewhere)
    accounts.delete_account(ada)
    assert left_behind(ada) == []


def test_opening_joining_and_betting_race_with_a_deletion(transactional_db):
    host = PlayerFactory()
    tables = [waiting_table(host) for _ in range(3)]
    for _ in range(10):
        player = PlayerFactory()
        seating.join(tables[0].pk, player)
        at_once(
            [
                partial(accounts.delete_account, player),
                partial(play.bet, tables[0].pk, player, dollars(50)),
                partial(join_and_bet, tables[1], player),
                partial(join_and_bet, tables[2], player),
                partial(seating.open_table, player, Game.at(tables[0].casino)),
                partial(seating.solo_table, player, Game.at(CasinoFactory(slug="classic"))),
            ]
        )
        assert left_behind(player) == []
    assert audit() == []


def test_a_deleted_account_gets_no_new_password_or_recovery_code(ada):
    accounts.delete_account(ada)
    accounts.change_password(ada, PASSWORD)
    accounts.replace_recovery_code(ada)
    stored = Player.objects.get(pk=ada.pk)
    assert not stored.has_usable_password()
    assert stored.recovery_digest == ""


def test_a_deletion_that_was_cut_short_is_finished(ada, bob, staff):
    shared = waiting_table(staff)
    join_and_bet(shared, ada)
    join_and_bet(shared, bob)
    Player.objects.filter(pk=ada.pk).update(username="Deleted-2345678", is_active=False)
    Player.objects.filter(pk=bob.pk).update(is_active=False)  # Barred, and may be let back in.
    accounts.unseat_deleted_accounts()
    assert left_behind(ada) == []
    assert len(left_behind(bob)) == 2
    assert audit() == []
