from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Match, Player, Seat, Table
from games.selectors.audit import audit
from games.selectors.matches.standings import match_version
from games.services.matches import ending, entering, hosting
from tests.factories import TableFactory
from tests.forms import Browser
from tests.matches import duplicate_match, game_at, standings, table_of

from .pages import press


def test_a_visitor_names_themselves_and_enters_in_one_step(ada):
    match = duplicate_match(ada)
    reply = Client().post(f"/matches/{match.pk}/join/", {"nickname": "Sam"})
    assert reply.url == table_of(match, Player.objects.get(nickname="Sam")).get_absolute_url()


def test_a_refused_nickname_is_kept_and_makes_no_guest(ada):
    match = duplicate_match(ada)
    reply = Client().post(f"/matches/{match.pk}/join/", {"nickname": "Ada"})
    assert 'value="Ada"' in reply.text
    assert 'role="alert"' in reply.text
    assert not Player.objects.filter(is_guest=True).exists()


def test_the_host_is_asked_before_the_match_is_ended(ada, as_ada):
    match = hosting.open_table_match(ada, game_at(), computers=1)
    assert as_ada.post(f"/matches/{match.pk}/start/").url == table_of(match, ada).get_absolute_url()
    assert "you will be unranked" in as_ada.get(f"/matches/{match.pk}/finish/").text
    match.refresh_from_db()
    assert match.state == "running"
    assert as_ada.post(f"/matches/{match.pk}/finish/", follow=True).status_code == 200
    match.refresh_from_db()
    assert match.state == "finished"


@pytest.mark.parametrize("command", ["start", "finish", "computers"])
def test_only_the_host_commands(ada, as_bob, client, command):
    match = hosting.open_table_match(ada, game_at(), computers=1)
    version = match_version(match.pk)
    assert "Only the match's host can" in press(as_bob, match, command, computers=2)
    assert "You are signed out" in press(client, match, command, computers=2)
    assert match_version(match.pk) == version


@pytest.mark.parametrize("command", ["join", "withdraw", "computers", "start", "finish", "rematch"])
def test_a_command_to_no_match_is_not_found(as_ada, command):
    assert as_ada.post(f"/matches/{'x' * 12}/{command}/").status_code == 404


def test_a_visitor_who_cannot_join_is_told_why_and_is_made_no_guest(ada, client):
    match = hosting.open_table_match(ada, game_at(), computers=4)
    assert "make room by removing a computer" in press(client, match, "join", nickname="Sam")
    hosting.start(match.pk, ada)
    assert "has started, so nobody else can join" in press(client, match, "join")
    ending.finish(match.pk, ada)
    assert "This match is over." in press(client, match, "join")
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_barred_player_is_told_why(ada, bob, as_bob):
    match = hosting.open_table_match(ada, game_at())
    tomorrow = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=bob.pk).update(barred_until=tomorrow, bar_reason="Rude names")
    assert "Rude names" in press(as_bob, match, "join")
    form = {"game": "las-vegas", "rounds": 10, "computers": 0}
    assert "Rude names" in as_bob.post("/matches/host/table/", form).text
    assert match.entrants.count() == Match.objects.count() == 1


def test_a_join_sent_twice_enters_one_guest(ada):
    match = hosting.open_table_match(ada, game_at())
    browser = Browser()
    form = browser.form(f"/matches/{match.pk}/", nickname="Sam")
    for sender in (browser.twin(), browser, browser):
        assert "You are in." in press(sender, match, "join", **form)
    assert match.entrants.count() == 2


def test_a_computer_added_twice_is_one_computer(ada, as_ada):
    match = hosting.open_table_match(ada, game_at())
    for _ in range(2):
        assert "2 of 5 seats taken" in press(as_ada, match, "computers", computers=1)
    assert "room for 0 to 4 computers" in press(as_ada, match, "computers", computers=5)
    assert "did not say how many" in press(as_ada, match, "computers", computers="-1")
    assert "It takes two to start" in press(as_ada, match, "computers", computers=0)


@pytest.mark.parametrize("open_match", [hosting.open_table_match, hosting.open_duplicate_match])
def test_an_entrant_can_withdraw_and_come_back_until_the_start(ada, bob, as_bob, open_match):
    match = open_match(ada, game_at())
    entering.join(match.pk, bob)
    for _ in range(2):
        assert "You have withdrawn" in press(as_bob, match, "withdraw")
    assert standings(match, "label") == [("ada",)]
    assert not bob.seats.exists()
    assert not Table.objects.filter(match=None, next_seed=match.server_seed).exists()
    assert "You are in." in press(as_bob, match, "join")
    hosting.start(match.pk, ada)
    assert "only before the match starts" in press(as_bob, match, "withdraw")
    assert match.entrants.count() == 2
    assert audit() == []


def test_a_withdrawal_frees_a_place_in_a_full_duplicate_match(ada, bob, staff, monkeypatch):
    monkeypatch.setattr(entering, "MAX_DUPLICATE_ENTRANTS", 2)
    match = hosting.open_duplicate_match(ada, game_at())
    entering.join(match.pk, bob)
    entering.withdraw(match.pk, ada)
    entering.join(match.pk, staff)
    assert standings(match, "label") == [("bob",), ("boss",)]


def test_opening_the_address_of_a_refused_nickname_leads_back_and_enters_nobody(ada, as_bob):
    match = hosting.open_table_match(ada, game_at())
    table = TableFactory(player=ada, seats=2)
    for page in (f"/matches/{match.pk}/", table.get_absolute_url()):
        assert as_bob.get(f"{page}join/").url == page
    assert match.entrants.count() == 1
    assert Seat.objects.count() == 1
