from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.errors import IllegalAction
from games.models import Decision, Seat
from games.selectors.matches.podium import read_podium
from games.selectors.matches.standings import match_version
from games.services import accounts
from games.services.errors import Forbidden
from games.services.matches import ending, entering, hosting
from games.services.moderation import bars, tables
from games.services.table import clock, notices, play, seating
from tests.factories import PlayerFactory, play_round
from tests.matches import game_at, play_out, standings, table_match, table_of

pytestmark = pytest.mark.usefixtures("audited")

FIRST_WINS = "TS TH 9H TD 7C 9C "
SECOND_WINS = "TS TH 9H 7D TC 9C "


def test_the_most_chips_win_and_the_podium_explains_it(ada, bob, stack):
    stack(FIRST_WINS + SECOND_WINS)
    match = table_match(ada, bob, rounds=2)
    table = table_of(match, ada)
    for bet in (50, 200):
        play_round(table, ada, bet=bet)
        assert play_round(table, bob, bet=100).match.is_last_round == (bet == 200)
        play_out(table, [ada, bob])
    seen = play.current_table(table.pk, ada)
    assert (seen.you.legal, seen.deadline, seen.match.over) == ([], None, True)
    assert [(each.stack, each.place) for each in seen.match.stacks] == [(85_000, 2), (100_000, 1)]
    assert ending.current_match(match.pk, ada).state == "finished"
    first, second = read_podium(match.pk, ada)
    assert (first.stacks, second.stacks) == ([100_000, 90_000, 100_000], [100_000, 105_000, 85_000])
    assert (second.decided_best, second.decisions, second.skill) == (True, 2, 0)
    assert -200 < second.house_edge < 0
    assert second.luck == -15_000 - second.house_edge


def test_the_clock_bets_and_stands_for_the_silent_who_keep_their_seats(ada, bob, stack, wait):
    stack(FIRST_WINS * 5)
    match = table_match(ada, bob, rounds=5)
    table = table_of(match, ada)
    for _ in range(15):
        wait(timedelta(seconds=30))
        seen = play.current_table(table.pk, bob)
    assert (seen.match.over, seen.you.seat) == (True, 2)
    assert standings(match, "name", "rounds", "net") == [("ada", 5, 25_000), ("bob", 5, -25_000)]
    assert set(Decision.objects.values_list("by", flat=True)) == {"clock"}


def test_a_round_that_settles_at_the_deal_gives_a_fresh_clock(ada, bob, stack, wait):
    stack("TS TH KH TD 7C AC")
    table = table_of(table_match(ada, bob), ada)
    wait(timedelta(seconds=30))
    assert play.current_table(table.pk, ada).match.round == 2
    assert play.current_table(table.pk, ada).match.round == 2


def test_downtime_plays_for_nobody(ada, bob, wait, monkeypatch):
    monkeypatch.setattr(clock, "_up_until", clock.NEVER)
    table = table_of(table_match(ada, bob), ada)
    wait(timedelta(hours=1))
    assert clock.tick() == [table.pk]
    assert play.current_table(table.pk, ada).round is None


def test_it_ends_when_at_most_one_can_cover_the_minimum(ada, bob, stack):
    stack(FIRST_WINS)
    match = table_match(ada, bob)
    table = table_of(match, ada)
    play_round(table, ada)
    play_round(table, bob, bet=960)
    play_out(table, [ada, bob])
    assert ending.current_match(match.pk, ada).state == "finished"
    assert standings(match, "name", "stack") == [("ada", 105_000), ("bob", 4000)]


def test_one_who_cannot_cover_it_sits_out_and_computers_play_on(ada, stack, wait):
    stack("TS TH TC 9H 7D TD KD 9C")
    match = table_match(ada, computers=2, rounds=4)
    seen = play_round(table_of(match, ada), ada, "stand", bet=1000)
    assert (seen.match.stacks[0].sits_out, seen.you.balance) == (True, 0)
    assert seen.round.yours.net == -100_000, "She sees the round that put her out."
    wait(timedelta(seconds=10))
    assert play.current_table(seen.id, ada).match.over
    ending.finish_ended_matches()
    assert standings(match, "rounds") == [(4,), (4,), (1,)]
    assert read_podium(match.pk, None)[-1].stacks == [100_000, 0, 0, 0, 0]


def test_computers_play_a_long_match_out_a_few_rounds_at_a_time(ada, stack, wait):
    stack("TS TH TC 9H 7D TD KD 9C")
    match = table_match(ada, computers=2, rounds=12)
    table = play_round(table_of(match, ada), ada, "stand", bet=1000)
    wait(timedelta(seconds=10))
    for rounds_played in (5, 10, 12):
        assert clock.tick() == [table.id]
        play.play_overdue(table.id)
        assert standings(match, "rounds")[0] == (rounds_played,)
    assert ending.current_match(match.pk, ada).state == "finished"


def test_a_computer_with_its_last_chips_on_the_felt_declines(ada, stack):
    stack("TS TH AH TD TC 9C")
    match = table_match(ada, computers=1, chips=5000, rounds=1)
    assert play_round(table_of(match, ada), ada, "stand").match.over


def test_a_leaver_is_not_waited_for_and_may_come_back(ada, bob, stack):
    stack(FIRST_WINS * 2)
    table = table_of(table_match(ada, bob), ada)
    seating.leave(table.pk, bob)
    assert play_round(table, ada, "stand").match.round == 2
    play_round(table, bob, bet=60)
    play_round(table, ada, "stand")
    assert "stand" in play.current_table(table.pk, bob).you.legal


def test_a_deleted_account_keeps_its_result_without_its_name(ada, bob, stack):
    stack(SECOND_WINS * 2)
    match = table_match(ada, bob, rounds=2)
    table = table_of(match, ada)
    play_round(table, bob)
    play_round(table, ada)
    accounts.delete_account(bob)
    play_out(table, [ada])
    play_round(table, ada, "stand")
    rows = ending.current_match(match.pk, ada).standings
    assert [(each.name[:3], each.net) for each in rows] == [("Del", 10_000), ("ada", -10_000)]
    assert hosting.rematch(match.pk, ada).entrants.count() == 1


def test_ending_early_returns_bets_and_tells_the_table(
    ada, bob, monkeypatch, django_capture_on_commit_callbacks
):
    told = []
    monkeypatch.setattr(notices, "listeners", [lambda state: told.append(state.table.pk)])
    monkeypatch.setattr(notices, "_notify_every_process", told.append)
    match = table_match(ada, bob)
    table = table_of(match, ada)
    play_round(table, bob, bet=500)
    with django_capture_on_commit_callbacks(execute=True):
        ending.finish(match.pk, ada)
    you = play.current_table(table.pk, bob).you
    assert (you.balance, you.waiting_bet, you.legal, told) == (100_000, None, [], [table.pk])
    assert standings(match, "name", "rank") == [("bob", 1), ("ada", None)]


def test_a_barred_player_is_out_and_staff_can_close_the_table(ada, bob, staff, stack):
    stack("TS 9H TD 9C")
    match = table_match(ada, bob)
    table = table_of(match, ada)
    barred = bars.bar(bob, staff, reason="Rude", until=timezone.now() + timedelta(days=1))
    with pytest.raises(Forbidden):
        entering.join(hosting.open_table_match(ada, game_at()).pk, barred)
    assert play_round(table, ada, "stand").match.round == 2
    tables.close_table(table.pk, staff)
    assert ending.current_match(match.pk, ada).state == "finished"


def test_there_is_one_rematch_for_the_same_people(ada, bob):
    match = table_match(ada, bob, computers=1, rounds=10)
    with pytest.raises(IllegalAction):
        hosting.rematch(match.pk, bob)
    ending.finish(match.pk, ada)
    with pytest.raises(Forbidden):
        hosting.rematch(match.pk, PlayerFactory())
    again = hosting.rematch(match.pk, bob)
    assert (hosting.rematch(match.pk, ada), again.host, again.rounds) == (again, bob, 10)
    assert standings(again, "name") == [("ada",), ("Computer",), ("bob",)]
    assert ending.current_match(match.pk, None).rematch == again.pk


def test_the_waiting_room_changes_its_version_with_its_company(ada, bob):
    match = hosting.open_table_match(ada, game_at())
    versions = {match_version(match.pk)}
    entering.join(match.pk, bob)
    versions.add(match_version(match.pk))
    hosting.set_computers(match.pk, ada, 2)
    versions.add(match_version(match.pk))
    entering.withdraw(match.pk, bob)
    versions.add(match_version(match.pk))
    assert len(versions) == 4
    assert standings(match, "number", "label") == [(1, "ada"), (2, "Computer"), (3, "Computer (3)")]


def test_idle_seats_go_only_after_the_match(ada, bob, wait):
    match = table_match(ada, bob, computers=1)
    unstarted = hosting.open_table_match(ada, game_at())
    wait(timedelta(days=8))
    seating.close_idle_tables()
    assert Seat.objects.count() == 3
    ending.finish(match.pk, ada)
    wait(timedelta(days=8))
    seating.close_idle_tables()
    ending.end_unstarted_matches()
    assert not Seat.objects.exists()
    assert ending.current_match(unstarted.pk, ada).state == "finished"
