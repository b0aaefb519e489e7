from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.engine.errors import IllegalAction, Invalid
from games.engine.moves import parse_move
from games.models import Bet, Decision, Shoe, Table
from games.selectors.audit import audit
from games.selectors.wallet import balance_of
from games.services.errors import Stale, TableFull
from games.services.table import play, seating
from games.services.table.play import current_table
from tests.factories import PlayerFactory, TableFactory
from tests.notation import dollars
from tests.threads import at_once

BOTH_WIN = "TS TH 9D KS KH 8C "


@pytest.fixture
def shared(ada, bob):
    table = TableFactory(player=ada, seats=3)
    seating.join(table.pk, bob)
    yield table.pk
    assert audit() == []


def bet(table, *players):
    bets = [play.bet(table, each, dollars(50), client_seed=each.username) for each in players]
    return bets[-1].view()


def act(table, player, action, **options):
    return play.act(table, player, parse_move(action), **options).view()


def run_out(table=None, viewer=None):
    assert Table.objects.filter(deadline__isnull=False).update(deadline=timezone.now())
    return current_table(table, viewer) if table else None


def test_the_deal_waits_for_every_bet_and_turns_go_in_seat_order(shared, ada, bob, stack):
    stack(BOTH_WIN)
    assert current_table(shared, ada).deadline is None
    waiting = bet(shared, bob)
    assert (waiting.round, waiting.you.legal) == (None, [])
    assert timedelta(seconds=20) < waiting.deadline - timezone.now() <= timedelta(seconds=30)
    assert bet(shared, ada).round.turn.seat == 1
    assert Shoe.objects.get().client_seed == "ada,bob"
    with pytest.raises(IllegalAction, match="not your turn"):
        act(shared, bob, "hit")
    step = current_table(shared, bob).you.step
    act(shared, ada, "stand")
    done = act(shared, bob, "stand", step=step)
    assert ([seat.net for seat in done.round.seats], done.deadline) == ([5000, 5000], None)


def test_insurance_is_answered_in_any_order_under_one_clock(shared, ada, bob, stack):
    stack("TS TH AD 9S 9H KC")
    deadline = bet(shared, ada, bob).deadline
    assert act(shared, bob, "insure:2500").deadline == deadline
    assert run_out(shared).round.record["actions"] == ["decline", "insure:2500"]


def test_only_a_move_resets_the_clock(shared, ada, bob, stack):
    stack("2S TH 9D 3S KH 8C 2D")
    deadline = bet(shared, ada, bob).deadline
    with pytest.raises(IllegalAction):
        act(shared, ada, "split")
    assert seating.join(shared, PlayerFactory()).deadline == deadline
    assert seating.join(shared, ada).deadline == deadline
    assert act(shared, ada, "hit").deadline > deadline


def test_a_late_move_is_refused_and_the_clocks_stands(shared, ada, bob, stack):
    stack(BOTH_WIN)
    step = bet(shared, bob, ada).you.step
    run_out()
    with pytest.raises(Stale):
        act(shared, ada, "hit", step=step)
    current_table(shared, ada)  # As the refusal's reply does.
    assert list(Decision.objects.values_list("seat", "kind", "by")) == [(1, "stand", "clock")]


def test_three_idle_rounds_in_a_row_lose_the_seat(shared, ada, bob, stack):
    stack("AS 9D KS 8C " * 2 + BOTH_WIN * 2 + "AS 9D KS 8C " * 2)

    def without_bob():
        bet(shared, ada)
        return run_out(shared, bob).you

    assert without_bob()
    assert without_bob()
    for bob_moves in (partial(act, shared, bob, "stand"), partial(run_out, shared)):
        bet(shared, ada, bob)
        act(shared, ada, "stand")
        bob_moves()
    assert without_bob()
    assert without_bob() is None


def test_a_player_alone_has_no_clock_and_a_joiner_waits_a_round(shared, ada, bob, stack):
    stack("TS 9D KS 8C")
    seating.leave(shared, bob)
    assert bet(shared, ada).deadline is None
    joined = seating.join(shared, bob)
    assert (joined.you.legal, joined.deadline is None) == ([], False)
    assert act(shared, ada, "stand").round.settled
    assert current_table(shared, bob).you.legal == ["bet"]


def test_a_leavers_hands_stand_and_are_paid(shared, ada, bob, stack):
    stack("TS 8H 6D KS 8D TC TH TD 9C")
    bet(shared, ada, bob)
    act(shared, ada, "stand")
    act(shared, bob, "split")
    assert seating.leave(shared, bob).round.settled
    assert balance_of(bob) == dollars(5100)


def test_sitting_down_again_does_not_take_back_a_left_hand(shared, ada, bob, stack):
    stack(BOTH_WIN)
    bet(shared, ada, bob)
    seating.leave(shared, bob)
    assert seating.join(shared, bob).you.seat == 3
    assert act(shared, ada, "stand").round.settled


def test_an_undealt_bet_is_returned_and_the_last_leaver_closes_the_table(shared, ada, bob):
    bet(shared, ada)
    assert seating.leave(shared, ada).deadline is None
    assert balance_of(ada) == dollars(5000)
    assert seating.leave(shared, bob).closed
    with pytest.raises(IllegalAction, match="closed"):
        seating.join(shared, ada)


def test_the_deal_comes_when_the_last_without_a_bet_leaves(shared, ada, bob):
    bet(shared, ada)
    assert seating.leave(shared, bob).round is not None


@pytest.mark.parametrize(("days", "closed"), [(6.9, False), (7.1, True)])
def test_a_table_closes_after_seven_idle_days(ada, table, stack, days, closed):
    stack("TS AD KS 8C")
    bet(table.pk, ada)
    Table.objects.update(active_at=timezone.now() - timedelta(days))
    seating.close_idle_tables()
    assert current_table(table.pk, ada).closed == bool(Shoe.objects.get().shown_seed) == closed
    assert Bet.objects.get().net == (5000 if closed else None)


def test_a_player_has_twenty_tables_at_most(ada, bob, table):
    TableFactory.create_batch(19, player=ada)
    for one_more in (
        partial(TableFactory, player=ada),
        partial(seating.join, TableFactory(player=bob, seats=2).pk, ada),
    ):
        with pytest.raises(Invalid, match="20 tables"):
            one_more()


def test_one_of_many_gets_the_last_seat(transactional_db, shared):
    results = at_once(
        [partial(seating.join, shared, each) for each in PlayerFactory.create_batch(6)]
    )
    assert results.count(TableFull.code) == 5


def test_two_players_at_two_tables_never_deadlock(transactional_db, shared, ada, bob, stack):
    stack(*["AS AH 9D KS KH 8C " * 8] * 2)
    other = TableFactory(player=bob, seats=2).pk
    seating.join(other, ada)
    for _ in range(8):
        at_once([partial(bet, table, each) for table in (shared, other) for each in (ada, bob)])
    assert balance_of(ada) == balance_of(bob) == dollars(5000 + 16 * 75)
