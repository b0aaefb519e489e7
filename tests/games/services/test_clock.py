"""The clock is fair, and nobody waits for ever."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Decision, Round, Seat, Table
from games.selectors.wallet import balance_of
from games.services.errors import TableFull
from games.services.table import clock, seating
from games.services.table.play import current_table
from tests.factories import PlayerFactory, TableFactory
from tests.notation import dollars
from tests.server import Bot, Server
from tests.stacked import stacked_program

from .test_shared_tables import BOTH_WIN, act, bet, run_out

TEN_CLOCKS = timedelta(seconds=300)


@pytest.fixture
def full(ada, bob):
    table = TableFactory(player=ada, seats=2, listed=True)
    seating.join(table.pk, bob)
    return table.pk


def pass_time(time):
    Seat.objects.update(idle_since=F("idle_since") - time)
    Round.objects.update(dealt_at=F("dealt_at") - time, settled_at=F("settled_at") - time)


@pytest.mark.parametrize("leaver_acts_first", [True, False])
def test_the_clock_runs_while_a_leavers_stake_waits(full, ada, bob, stack, leaver_acts_first):
    stack(BOTH_WIN)
    bet(full, ada, bob)
    leaver = ada if leaver_acts_first else bob
    assert seating.leave(full, leaver).deadline is not None
    assert run_out(full).round.settled
    assert balance_of(leaver) == dollars(5050)


def test_a_restart_gives_a_fresh_clock(tmp_path, database, server_clock):
    program = stacked_program(tmp_path, BOTH_WIN, server_clock.code)
    with Server(tmp_path, program, **database) as site:
        ada, bob = Bot(site), Bot(site)
        bob.join(ada.open(seats=2))
        ada.send("bet", amount=5000)
        before = bob.send("bet", amount=5000)
        site.stop(9)
        server_clock.put_forward(30)
        assert server_clock.now().isoformat() > before["deadline"]
        site.environment["BLACKJACK_TURN_SECONDS"] = "600"
        site.start()
        after = ada.look()
        assert after["round"]["actions"] == []
        assert after["deadline"] > (server_clock.now() + timedelta(seconds=500)).isoformat()
        assert after["version"] > before["version"]


def test_nothing_is_overdue_after_a_gap_until_the_clocks_restart(
    full, ada, bob, stack, monkeypatch
):
    """The gap is a lost database, or a laptop that slept."""
    stack(BOTH_WIN)
    bet(full, ada, bob)
    pass_time(TEN_CLOCKS)
    monkeypatch.setattr(clock, "_up_until", timezone.now() - timedelta(minutes=1))
    assert run_out(full).round.actions == []
    assert clock.tick() == [full]
    assert current_table(full, ada).deadline > timezone.now() + timedelta(seconds=20)
    assert not Seat.objects.filter(idle_since__lt=timezone.now() - TEN_CLOCKS).exists()

    run_out(full)
    assert Decision.objects.get().by == "clock"


def test_a_start_finds_a_leavers_stake_that_had_no_clock(full, ada, bob, stack):
    stack(BOTH_WIN)
    bet(full, ada, bob)
    seating.leave(full, bob)
    Table.objects.update(deadline=None, clock="")
    clock.note_downtime()
    clock.tick()
    assert Table.objects.get().deadline is not None


def test_a_newcomer_takes_the_seat_that_has_not_bet_for_longest(client, full, ada, bob):
    newcomer = PlayerFactory()
    pass_time(TEN_CLOCKS - timedelta(seconds=20))
    assert full not in client.get("/").text
    assert "Take a seat" not in client.get(f"/tables/{full}/").text
    with pytest.raises(TableFull):
        seating.join(full, newcomer)

    pass_time(timedelta(seconds=20))
    assert full in client.get("/").text
    assert "Take a seat" in client.get(f"/tables/{full}/").text
    joined = seating.join(full, newcomer)
    assert [each.name for each in joined.players] == [newcomer.username, "bob"]


def test_a_seat_is_safe_while_its_player_cannot_bet(full, ada, bob, stack):
    stack(BOTH_WIN)
    pass_time(TEN_CLOCKS)
    bet(full, ada, bob)
    pass_time(TEN_CLOCKS)
    with pytest.raises(TableFull):
        seating.join(full, PlayerFactory())
    act(full, ada, "stand")
    act(full, bob, "stand")
    with pytest.raises(TableFull):
        seating.join(full, PlayerFactory())


def test_a_waiting_bet_keeps_its_seat_and_is_not_dealt_without_the_newcomer(full, ada, bob):
    bet(full, ada)
    pass_time(TEN_CLOCKS)
    joined = seating.join(full, PlayerFactory())
    assert (joined.you.seat, joined.round, joined.you.legal) == (2, None, ["bet"])


def test_nobody_loses_a_solo_seat_or_one_that_is_not_needed(ada, bob, table):
    roomy = TableFactory(player=ada, seats=2)
    pass_time(TEN_CLOCKS)
    assert len(seating.join(roomy.pk, bob).players) == 2
    with pytest.raises(TableFull):
        seating.join(table.pk, bob)
