"""Computers keep a player company, and are in nobody's way and nobody's figures."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.engine.bet_limits import BetLimits
from games.engine.errors import IllegalAction, Invalid
from games.engine.money import MAX_AMOUNT
from games.engine.moves import parse_move
from games.models import Bet, Decision, Seat, Standing, Table, Totals, Wallet
from games.selectors.audit import audit
from games.selectors.coach import grading
from games.selectors.lobby import read_lobby
from games.selectors.public.table import read_table
from games.services import coach, tidying
from games.services.errors import Forbidden, TableFull
from games.services.table import hosting, play, seating
from scoreboard import house
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.notation import dollars

from .test_shared_tables import run_out

# Ada has 20, the computer 19 and the dealer 17.
BOTH_WIN = "TS 9S 9D TH KH 8C"


@pytest.fixture
def pair(ada):
    """Ada, and a computer in the only other seat."""
    return TableFactory(player=ada, seats=2, computers=1, listed=True)


def sitters(table):
    return {sitter.seat: sitter.name for sitter in read_table(table.pk, None).players}


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net"),
    [
        ({}, "TS 9S 9D TH 7H 8C 2S", "hit stand", 50),
        ({}, "TS 6S 6D TH 5H TC 9S TD", "double", 100),
        ({}, "TS 8S 6D TH 8H TC TD 9S KD", "split stand stand", 100),
        ({"surrender": True}, "TS TD KD TH 6H 9C", "surrender", -25),
        ({"hole_card": False}, "TS 6S KD TH 5H 9S 7C", "hit stand", 50),
    ],
)
def test_a_computer_bets_the_minimum_and_plays_the_book(ada, stack, rules, cards, actions, net):
    stack(cards)
    table = TableFactory(player=ada, rules=rules, seats=2, computers=1)
    round_ = play_round(table, ada, "stand", bet=200).round
    assert [(each.action, each.by) for each in round_.actions[1:]] == [
        (action, "computer") for action in actions.split()
    ]
    seat = round_.seats[1]
    assert (seat.is_computer, seat.bot, seat.bet, seat.net) == (True, False, 5000, dollars(net))
    assert audit() == []


def test_it_declines_insurance_at_once_and_the_record_is_in_seat_order(pair, ada, stack):
    stack("TS 9S AD TH KH KC")
    assert play_round(pair, ada).you.legal == ["insure", "decline"]
    round_ = play.act(pair.pk, ada, parse_move("insure:2500")).view().round
    assert round_.record["actions"] == ["insure:2500", "decline"]
    assert [seat.net for seat in round_.seats] == [0, dollars(-50)]
    assert audit() == []


def test_it_bets_only_at_the_deal_starts_no_clock_and_is_never_idle(ada, bob, stack):
    table = TableFactory(player=ada, seats=3, computers=1)
    stack(BOTH_WIN)
    assert play_round(table, ada).deadline is None
    play.act(table.pk, ada, parse_move("stand"))
    seating.join(table.pk, bob)
    view = play_round(table, ada)
    assert ([each.bet for each in view.players], view.round.settled) == ([5000, None, None], True)
    assert [seat.seat for seat in run_out(table.pk).round.seats] == [1, 2]
    assert list(table.seats.values_list("idle_rounds", flat=True))[1:] == [0, 1]


@pytest.mark.parametrize("minimum", [dollars(4000), MAX_AMOUNT])
def test_it_can_split_and_double_at_any_limits(ada, stack, minimum):
    stack("TS 8S 6D TH 8H TC 3S 9S 3H 9H 5D")
    Wallet.objects.filter(player=ada).update(balance=minimum)
    table = TableFactory(
        player=ada,
        rules={"double_after_split": True},
        limits=BetLimits(minimum, None),
        seats=2,
        computers=1,
    )
    assert play_round(table, ada, "stand").round.seats[1].net == -4 * minimum


def test_it_gets_more_chips_when_it_runs_low(pair, ada, stack, monkeypatch):
    monkeypatch.setattr("games.services.table.computers.BETS_IN_A_GRANT", 4)
    stack("TS 9S TD TH KH KC " * 2)
    play_round(pair, ada, "stand")
    play_round(pair, ada, "stand")
    entries = pair.computer_wallets.get().entries.order_by("pk")
    assert [entry.balance for entry in entries] == list(map(dollars, [200, 150, 350, 300]))
    assert audit() == []


def test_it_plays_without_stakes(ada, stack):
    stack(BOTH_WIN)
    table = TableFactory(player=ada, casino="classic", seats=2, computers=1)
    assert play_round(table, ada, "stand").round.seats[1].hands[0].outcome == "win"
    assert audit() == []


def test_it_is_neither_graded_nor_counted(pair, ada, stack):
    stack(BOTH_WIN)
    with patch.object(grading, "grade", wraps=grading.grade) as grade:
        play_round(pair, ada, "stand", bet=100)
        coach.catch_up()
    assert grade.call_count == 1
    assert not Bet.objects.filter(expected_net=None).exists()
    for model in (Totals, Standing):
        assert set(model.objects.values_list("player", flat=True)) == {ada.pk}
    played = [(hold.rounds, hold.bets, hold.won) for hold in house.holds() if hold.rounds]
    assert played == [(1, dollars(100), dollars(-100))]
    assert house.recent_days()[0][1:] == (1, 1)


def test_pages_name_it_plainly_and_a_players_own_history_leaves_it_out(
    pair, ada, as_ada, as_staff, stack
):
    stack(BOTH_WIN)
    round_id = play_round(pair, ada, "stand").round.id
    assert "Computer stays on 19" in as_ada.get(f"/rounds/{round_id}/").text
    assert "<td>Computer</td>" in as_staff.get(f"/admin/games/round/{round_id}/change/").text
    assert "Computer" not in as_ada.get("/history/rounds.csv").getvalue().decode()
    assert as_ada.get("/api/score").json() == {"player": 1, "dealer": 0, "push": 0}
    assert as_ada.get("/review/").status_code == 200


def test_the_audit_finds_a_computers_decision_put_down_to_a_person(pair, ada, stack):
    stack(BOTH_WIN)
    play_round(pair, ada, "stand")
    Decision.objects.filter(by="computer").update(by="clock")
    (finding,) = audit()
    assert "decision 2 is put down to the wrong kind of player" in finding


def test_it_gives_way_in_mid_round_and_its_hand_is_still_played(pair, ada, bob, stack):
    stack("TS 9S 9D TH 7H 8C 2S")
    assert play_round(pair, ada).has_room
    assert read_lobby(bob).listed_tables == [pair]
    view = seating.join(pair.pk, bob)
    assert (view.you.seat, view.you.in_round, view.has_room) == (2, False, False)
    view = play.act(pair.pk, ada, parse_move("stand")).view()
    assert (view.round.seats[1].hands[0].total, view.players[1].net) == (18, 0)
    assert audit() == []


def test_a_newcomer_gets_a_free_seat_before_a_computers(ada, bob):
    table = TableFactory(player=ada, seats=4, computers=2)
    assert seating.join(table.pk, bob, seat=2).you.seat == 4
    assert seating.join(table.pk, PlayerFactory(), seat=2).you.seat == 2


def test_the_last_person_leaving_settles_the_round_and_closes_the_table(pair, ada, stack):
    stack("TS 9S 9D TH 7H 8C 2S")
    play_round(pair, ada)
    view = seating.leave(pair.pk, ada)
    assert (view.closed, view.players, view.may_add_computer) == (True, [], False)
    assert [seat.net for seat in view.round.seats] == [5000, 5000]
    assert audit() == []


def test_a_person_with_only_computers_may_retire_the_shoe(pair, ada, stack):
    stack(BOTH_WIN)
    play_round(pair, ada, "stand")
    assert play.retire_shoe(pair.pk, ada).shoe is None


def test_adding_and_removing_twice_acts_once_and_reuses_the_wallet(ada):
    table = TableFactory(player=ada, seats=5)
    for seat in (3, 5):
        for _ in range(2):
            hosting.add_computer(table.pk, ada, seat)
        assert sitters(table) == {1: "ada", seat: "Computer"}
        for _ in range(2):
            hosting.remove_computer(table.pk, ada, seat)
    hosting.remove_computer(table.pk, ada, 1)
    assert sitters(table) == {1: "ada"}
    assert Wallet.objects.filter(player=None).count() == 1


def test_each_refusal_names_its_cause(ada, bob, stack):
    table = TableFactory(player=ada, seats=3)
    seating.join(table.pk, bob)
    with pytest.raises(Forbidden, match="Only the table's host"):
        hosting.add_computer(table.pk, bob)
    with pytest.raises(IllegalAction, match="Seat 2 is taken"):
        hosting.add_computer(table.pk, ada, 2)
    with pytest.raises(Invalid, match="no seat 4"):
        hosting.add_computer(table.pk, ada, 4)
    assert not hosting.add_computer(table.pk, ada).view().may_add_computer
    with pytest.raises(TableFull, match="none for a computer"):
        hosting.add_computer(table.pk, ada)
    stack(BOTH_WIN)
    seating.leave(table.pk, bob)
    assert not play_round(table, ada).may_add_computer
    for command, seat in ((hosting.add_computer, 2), (hosting.remove_computer, 3)):
        with pytest.raises(IllegalAction, match="when this round is over"):
            command(table.pk, ada, seat)


def test_an_unused_table_is_deleted_with_its_computers_wallets(pair):
    Table.objects.update(active_at=timezone.now() - timedelta(days=8))
    seating.close_idle_tables()
    assert not Seat.objects.exists()
    Table.objects.update(closed_at=timezone.now() - timedelta(days=31))
    tidying.delete_unused_tables()
    assert not Wallet.objects.filter(player=None).exists()
    assert audit() == []
