"""Every list finds a pasted link and part of a name."""

import pytest

from games.engine.moves import parse_move
from games.models import LedgerEntry, Round
from games.services.table import play, seating
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.notation import dollars


def found(client, model, **query):
    reply = client.get(f"/admin/games/{model}/", query)
    return list(reply.context["cl"].result_list)


def natural(player, stack):
    stack("AS 9H KD 7C")
    return Round.objects.get(pk=play_round(TableFactory(player=player), player).round.id)


@pytest.fixture
def adas(ada, bob, stack):
    """Her round. Bob has one as well."""
    natural(bob, stack)
    return natural(ada, stack)


@pytest.mark.parametrize(
    "text",
    [
        "https://cards.example/rounds/{round}/",
        " http://localhost:8000/rounds/{round}/?step=3#line ",
        "https://twelveletter.example/admin/games/round/{round}/change/",
        "/api/rounds/{round}",
        "Round {round}",
        "https://cards.example/shoes/{shoe}/",
        "https://cards.example/tables/{table}/",
        "Ad",
    ],
)
def test_every_list_finds_what_belongs_to_a_link_or_a_name(as_staff, ada, adas, text):
    term = text.format(round=adas.pk, shoe=adas.shoe_id, table=adas.table_id)
    assert found(as_staff, "round", q=term) == [adas]
    assert found(as_staff, "shoe", q=term) == [adas.shoe]
    assert found(as_staff, "table", q=term) == [adas.table]
    assert found(as_staff, "player", q=term) == [ada]
    entries = found(as_staff, "ledgerentry", q=term)
    assert {entry.wallet.player for entry in entries} == {ada}
    assert {entry.kind for entry in entries} >= {"bet", "payout"}


@pytest.mark.parametrize("model", ["round", "shoe", "table", "player", "ledgerentry"])
@pytest.mark.parametrize("term", ["https://cards.example/rounds/AAAAAAAAAAAA/", "%", "zed"])
def test_what_names_nothing_finds_nothing(as_staff, adas, model, term):
    assert found(as_staff, model, q=term) == []


def test_a_name_may_look_like_an_id(as_staff, stack):
    theirs = natural(PlayerFactory(username="twelveletter"), stack)
    assert found(as_staff, "round", q="twelveletter") == [theirs]


def test_the_player_box_takes_part_of_a_name_but_prefers_a_whole_one(as_staff, ada, adas, stack):
    adams = natural(PlayerFactory(username="adam"), stack)
    assert found(as_staff, "round", player="AD") == [adams, adas]
    assert found(as_staff, "round", player="ada") == [adas]
    assert found(as_staff, "round", q="ada") == [adams, adas]
    entries = LedgerEntry.objects.filter(wallet__player__username="adam").order_by("-pk")
    assert found(as_staff, "ledgerentry", player="dam") == list(entries)


@pytest.mark.parametrize("limit", ["MOST_BETS", "MOST_PLAYERS"])
@pytest.mark.parametrize("box", ["q", "player"])
def test_too_wide_a_search_shows_one_player_and_says_so(
    as_staff, adas, stack, monkeypatch, limit, box
):
    natural(PlayerFactory(username="adam"), stack)
    monkeypatch.setattr(f"games.admin.parts.search.{limit}", 1)
    reply = as_staff.get("/admin/games/round/", {box: "ad"})
    assert list(reply.context["cl"].result_list) == [adas]
    assert reply.text.count("This list is only for ada. Others include adam.") == 1


@pytest.fixture
def shared(ada, bob, stack):
    """Ada wins with 20 and Bob loses with 17, against 19."""
    stack("TS TH TC KS 7H 9C")
    table = TableFactory(player=ada, seats=2)
    seating.join(table.pk, bob)
    for player in (ada, bob):
        play.bet(table.pk, player, dollars(50))
    for player in (ada, bob):
        play.act(table.pk, player, parse_move("stand"))
    return Round.objects.get()


@pytest.mark.parametrize("box", ["q", "player"])
def test_the_player_and_the_outcome_are_of_one_seat(as_staff, shared, box):
    assert found(as_staff, "round", outcome="win", **{box: "ada"}) == [shared]
    assert found(as_staff, "round", outcome="lose", **{box: "ada"}) == []
    assert found(as_staff, "round", outcome="lose", **{box: "bob"}) == [shared]


def test_a_round_is_listed_once_however_many_seats_match(as_staff, shared, ada):
    ada.username = "bobbie"
    ada.save()
    assert found(as_staff, "round", player="bo") == [shared]
    assert found(as_staff, "round", q=shared.pk, outcome="lose") == [shared]
