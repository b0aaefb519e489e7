"""What the table and the lobby say about money and seats is true, and leads to the way out."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.cards import DECK
from games.live import pushes
from games.models import Seat, Table
from games.services import coach
from games.services.table import play, seating
from games.services.wallet import adjust
from tests.conftest import signed_in, with_token
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.games.services.test_shared_tables import BOTH_WIN, act, run_out
from tests.games.views.test_seats import DEFAULTS
from tests.notation import dollars

LOSES = "TS TH 7D 9C "


@pytest.fixture
def shared(ada, bob):
    table = TableFactory(player=ada, seats=2)
    seating.join(table.pk, bob)
    return table.pk


def both_bet(table, ada, bob):
    play.bet(table, ada, dollars(50))
    play.bet(table, bob, dollars(500))


def words(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


def page_and_push(table, player):
    page = signed_in(player).get(f"/tables/{table}/", headers={"HX-Request": "true"}).text
    return page, pushes.read(table, [player]).controls[0]


def test_a_leaver_sees_the_result_and_the_new_balance(as_bob, shared, ada, bob, stack):
    stack(BOTH_WIN)
    both_bet(shared, ada, bob)
    lobby = words(as_bob.post(f"/tables/{shared}/leave/", follow=True).text)
    assert "Your hand stays as it is, and is settled when the round ends" in lobby
    assert "Resume" not in lobby

    act(shared, ada, "stand")
    assert "You left Las Vegas. Your last hand there won $500." in words(as_bob.get("/").text)
    for shown in page_and_push(shared, bob):
        assert 'data-balance="$5,500"' in shown
        assert "You left Las Vegas. Your last hand there won $500." in words(shown)
        assert "idle" not in shown

    play_round(TableFactory(player=bob), bob)
    assert "You left" not in as_bob.get("/").text


def test_a_player_who_idles_out_sees_the_result_and_the_new_balance(shared, ada, bob, stack):
    stack(BOTH_WIN)
    Seat.objects.filter(player=bob).update(idle_rounds=2)
    both_bet(shared, ada, bob)
    act(shared, ada, "stand")
    run_out(shared)
    for shown in page_and_push(shared, bob):
        assert 'data-balance="$5,500"' in shown
        assert "after three idle rounds. Your last hand there won $500." in words(shown)


def test_a_returned_bet_is_told(as_ada, shared, ada):
    play.bet(shared, ada, dollars(50))
    assert "Your $50 bet was returned" in as_ada.post(f"/tables/{shared}/leave/", follow=True).text


def test_a_player_is_told_when_a_newcomer_took_the_seat(shared, ada):
    Seat.objects.update(idle_since=timezone.now() - timedelta(hours=1))
    Seat.objects.filter(player=ada).update(idle_since=timezone.now() - timedelta(hours=2))
    seating.join(shared, PlayerFactory())
    for shown in page_and_push(shared, ada):
        assert "went to a newcomer" in shown


def test_a_round_that_was_closed_after_seven_days_is_told(as_ada, ada, table, stack):
    stack(LOSES)
    play_round(table, ada, bet=200)
    Table.objects.update(active_at=timezone.now() - timedelta(8))
    seating.close_idle_tables()
    for path in ("/", f"/tables/{table.pk}/"):
        said = words(as_ada.get(path).text)
        assert "closed after 7 idle days. Your last hand there lost $200." in said


def test_one_players_departure_is_not_shown_to_another(client, shared, ada, bob, stack):
    stack(BOTH_WIN)
    both_bet(shared, ada, bob)
    seating.leave(shared, bob)
    others = pushes.read(shared, [bob, PlayerFactory(), None]).controls[1:]
    for shown in (*others, client.get(f"/tables/{shared}/").text):
        assert "You left" not in shown
        assert "$4,500" not in shown


def test_too_little_for_the_minimum_is_said_with_the_way_out(as_ada, ada, stack):
    stack(LOSES)
    dubai = TableFactory(player=ada, casino="dubai")
    play_round(dubai, ada, "stand", bet=4700)
    short = "The minimum bet at Dubai is $500, and you have $300."
    page = as_ada.get(f"/tables/{dubai.pk}/").text
    assert short in page
    assert "Choose another table" in page
    assert "Repeat" not in page
    assert 'id="deal"' not in page
    for amount, code in ((30000, "invalid"), (50000, "insufficient_funds")):
        refused = with_token(ada).post(f"/api/tables/{dubai.pk}/bet/", {"amount": amount}).json()
        assert refused["error"] == code
        assert short in refused["detail"]


def test_only_a_bet_that_would_be_accepted_is_offered(as_ada, ada, table, stack):
    stack(LOSES * 2)
    play_round(table, ada, "stand", bet=2000)
    page = as_ada.get(f"/tables/{table.pk}/").text
    assert "Repeat $2,000" in words(page)
    assert 'data-set="4000"' not in page
    play_round(table, ada, "stand", bet=2000)
    page = as_ada.get(f"/tables/{table.pk}/").text
    assert "Repeat" not in page
    assert 'value="50" data-suggested' in page


def test_too_little_is_said_before_anyone_is_seated(as_ada, ada, bob, staff):
    adjust(ada, -dollars(4700), "A fine", staff)
    dubai = TableFactory(player=bob, casino="dubai", seats=2, listed=True)
    short = "The minimum bet at Dubai is $500, and you have $300."
    for shown in page_and_push(dubai.pk, ada):
        assert short in shown
        assert "Take a seat" not in shown
    assert ">Sit down<" not in as_ada.get("/").text
    assert short in as_ada.get("/host/dubai/", follow=True).text
    for path in ("/play/dubai/", f"/tables/{dubai.pk}/join/", "/host/dubai/"):
        assert short in as_ada.post(path, DEFAULTS | {"seats": 2}, follow=True).text
    assert not ada.seats.exists()


def test_an_open_round_that_holds_back_a_top_up_is_named(as_ada, ada, table, stack):
    stack(LOSES, LOSES)
    elsewhere = TableFactory(player=ada, casino="single-deck")
    play_round(elsewhere, ada, bet=10)
    play_round(table, ada, "stand", bet=4990)
    held = "Your top-up waits for your open round at Single Deck"
    for path in ("/", f"/tables/{table.pk}/"):
        page = as_ada.get(path).text
        assert held in words(page)
        assert f'href="/tables/{elsewhere.pk}/"' in page
    refused = with_token(ada).post(f"/api/tables/{table.pk}/bet/", {"amount": 5000}).json()
    assert held in refused["detail"]


@pytest.mark.parametrize(("players", "count"), [(1, "−2"), (5, "0")])
def test_the_count_reads_zero_when_the_pips_call_for_a_shuffle(as_ada, ada, stack, players, count):
    top = ["AS", "9H", "KD", "7C"]
    # The pips that are left decide the shuffle, so the whole deck is stacked.
    stack(" ".join([*top, *(card for card in DECK if card not in top)]))
    table = TableFactory(player=ada, casino="single-deck", seats=5)
    coach.choose(ada, "after", shows_count=True)
    shoe = play_round(table, ada).round.shoe
    others = PlayerFactory.create_batch(players - 1)
    for other in others:
        seating.join(table.pk, other)
    assert f"Running count {count} " in words(as_ada.get(f"/tables/{table.pk}/").text)
    for player in (*others, ada):
        dealt = play.bet(table.pk, player, dollars(10))
    assert (dealt.view().round.shoe != shoe) == (count == "0")


def test_play_still_leads_to_an_open_round_that_took_the_last_chips(as_ada, ada, table, stack):
    stack(LOSES)
    play_round(table, ada, bet=5000)
    assert as_ada.post("/play/las-vegas/").url == f"/tables/{table.pk}/"
