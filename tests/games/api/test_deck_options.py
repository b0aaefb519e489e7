"""Partial decks, jokers, a deck's own route, returning cards, and piles."""

import re
from collections import Counter

import pytest

from games.models import Deck
from tests.games.api.test_decks import CODES, JSON, NEW, assert_error, codes

HTML = {"Accept": "text/html"}

pytestmark = pytest.mark.usefixtures("db")


def in_order(client, **options):
    """The address of a new deck that is not shuffled."""
    return f"/api/deck/{client.get('/api/deck/new/', options).json()['deck_id']}/"


def draw_all(client, deck):
    return codes(client.get(f"{deck}draw/?count=2000"))


@pytest.mark.parametrize("route", ["new/", "new/shuffle/"])
@pytest.mark.parametrize(
    ("query", "cards"),
    [
        ("cards=AS,2S,KH", ["AS", "2S", "KH"]),
        ("cards=as, 0h 10D,Tc,", ["AS", "0H", "0D", "0C"]),
        ("cards=AS&cards=2S", ["AS", "2S"]),
        ("cards=AS,AS,KH&deck_count=2", ["AS", "AS", "KH"] * 2),
        ("cards=", CODES),
        ("jokers_enabled=true", [*CODES, "X1", "X2"]),
        ("jokers_enabled=True&deck_count=20", [*CODES, "X1", "X2"] * 20),
        ("jokers_enabled=false", CODES),
        ("cards=AS,KH&jokers_enabled=true", ["AS", "KH", "X1", "X2"]),
        ("cards=AS,X2&jokers_enabled=true", ["AS", "X2"]),
        ("cards=AS,x1", ["AS", "X1"]),
    ],
)
def test_a_deck_holds_the_cards_asked_for_and_a_shuffle_brings_back_the_same(
    client, route, query, cards
):
    new = client.get(f"/api/deck/{route}?{query}").json()
    deck = f"/api/deck/{new['deck_id']}/"
    assert (new["success"], new["remaining"]) == (True, len(cards))
    assert Counter(draw_all(client, deck)) == Counter(cards)
    client.get(f"{deck}shuffle/")
    assert Counter(draw_all(client, deck)) == Counter(cards)


def test_the_options_come_in_a_form_or_json_and_on_a_first_draw(client):
    replies = [
        client.post(NEW, {"cards": "AS,2S", "jokers_enabled": "true"}),
        client.post(f"{NEW}?cards=KH", {"cards": "AS,2S", "jokers_enabled": True}, JSON),
        client.post(NEW, {"cards": ["AS", "2S"], "jokers_enabled": True}, JSON),
        client.get("/api/deck/new/draw/?cards=AS,2S,3S&jokers_enabled=true"),
    ]
    assert [reply.json()["remaining"] for reply in replies] == [4] * 4


def test_the_jokers_are_black_and_red(client):
    cards = client.get(f"{in_order(client, jokers_enabled='true')}draw/?count=54").json()["cards"]
    png, svg = "http://testserver/static/cards/png/X1.png", "http://testserver/cards/X1.svg"
    black = {"code": "X1", "value": "JOKER", "suit": "BLACK", "image": png}
    assert cards[52] == black | {"images": {"svg": svg, "png": png}}
    assert (cards[53]["code"], cards[53]["value"], cards[53]["suit"]) == ("X2", "JOKER", "RED")


def test_a_shuffle_can_change_the_decks_cards_for_good(client):
    deck = in_order(client, deck_count=2)
    assert client.get(f"{deck}shuffle/?jokers_enabled=true").json()["remaining"] == 108
    assert client.post(f"{deck}shuffle/", {"jokers_enabled": ""}).json()["remaining"] == 108
    assert client.get(f"{deck}shuffle/?cards=AS,KH").json()["remaining"] == 8
    assert client.get(f"{deck}shuffle/?jokers_enabled=false").json()["remaining"] == 4
    client.get(f"{deck}shuffle/?remaining=true&cards=2S&jokers_enabled=true")
    client.get(f"{deck}shuffle/")
    assert sorted(draw_all(client, deck)) == ["AS", "AS", "KH", "KH"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (f"{NEW}?cards=AS,1S", "cards: '1S' is not a card"),
        (f"{NEW}?cards=,", "at least one card"),
        (f"{NEW}?cards={'AS,' * 55}&deck_count=20", "at most 1,080 cards, not 1,100"),
        (f"{NEW}?jokers_enabled=perhaps", "jokers_enabled: "),
        ("{deck}shuffle/?cards=" + "AS," * 1081, "at most 1,080 cards"),
        ("{deck}return/?cards=AS,X3", "'X3' is not a card"),
    ],
    ids=["code", "none", "many", "switch", "shuffle", "return"],
)
def test_bad_options_are_refused_and_change_nothing(client, path, cause):
    deck = in_order(client)
    client.get(f"{deck}draw/")
    assert_error(client.get(path.format(deck=deck)), 400, cause)
    assert Deck.objects.count() == 1
    assert draw_all(client, deck) == CODES[1:]
    assert client.get(f"{deck}shuffle/").json()["remaining"] == 52


@pytest.mark.parametrize("cards", [7, {"AS": 1}, ["AS", None], [["AS"]]])
def test_cards_that_are_not_text_are_refused(client, cards):
    assert_error(client.post(NEW, {"cards": cards}, JSON), 400, "cards: ")


def test_a_deck_tells_how_it_stands(client):
    deck = in_order(client)
    client.get(f"{deck}draw/?count=2")
    state = {"success": True, "deck_id": deck.split("/")[3], "remaining": 50, "shuffled": False}
    assert client.get(deck).json() == client.post(deck[:-1]).json() == state
    client.get(f"{deck}shuffle/?remaining=true")
    assert client.get(deck).json() == state | {"shuffled": True}


@pytest.mark.parametrize("route", ["", "return/"])
def test_an_unknown_deck_is_not_found(client, route):
    assert_error(client.get(f"/api/deck/unknown/{route}"), 404, "Deck ID does not exist")


@pytest.mark.parametrize(
    ("query", "back"),
    [
        ("", ["AS", "2S", "3S"]),
        ("?cards=3s,AS", ["3S", "AS"]),
        ("?cards=2S,2S,KH,X1", ["2S"]),
        ("?cards=", []),
    ],
    ids=["all", "named", "not drawn", "an empty hand"],
)
def test_drawn_cards_return_to_the_bottom_once(client, query, back):
    deck = in_order(client)
    client.get(f"{deck}draw/?count=3")
    expected = {"success": True, "deck_id": deck.split("/")[3], "remaining": 49 + len(back)}
    assert client.get(f"{deck}return/{query}").json() == expected
    assert client.post(f"{deck}return/{query}").json() == expected
    assert draw_all(client, deck) == CODES[3:] + back


def test_each_copy_of_a_card_can_be_returned(client):
    deck = in_order(client, cards="AS", jokers_enabled="true", deck_count=3)
    client.get(f"{deck}draw/?count=5")
    assert client.get(f"{deck}return/?cards=AS,AS,AS").json()["remaining"] == 6
    client.get(f"{deck}return/")
    assert Counter(draw_all(client, deck)) == {"AS": 3, "X1": 3, "X2": 3}


@pytest.mark.parametrize("route", ["add/?cards=AS", "list/", "draw/bottom/", "return", ""])
def test_piles_are_refused_in_plain_words(client, route):
    address = f"{in_order(client)}pile/discard/{route}"
    assert_error(client.get(address), 404, "Piles are not supported")
    assert_error(client.post(address), 404, "Piles are not supported")


def test_the_browsable_api_keeps_a_decks_forms_after_a_mistake(client):
    deck = in_order(client)
    page = client.post(f"{deck}return/", {"cards": "ZZ"}, headers=HTML).text
    offered = set(re.findall(r'action="(/api/deck/.+?)"', page))
    assert offered == {NEW, f"{deck}draw/", f"{deck}shuffle/", f"{deck}return/"}
    assert 'name="cards" value="ZZ"' in page


def test_the_openapi_file_describes_the_options(client):
    paths = client.get("/api/schema/?format=json").json()["paths"]

    def parameters(path):
        return {each["name"] for each in paths[path]["get"]["parameters"]}

    assert parameters(NEW) >= {"deck_count", "cards", "jokers_enabled"}
    assert parameters("/api/deck/{deck_id}/return/") >= {"deck_id", "cards"}
    assert paths["/api/deck/{deck_id}/"].keys() == {"get", "post"}
    assert "Piles" in paths["/api/deck/"]["get"]["description"]
