from html import unescape

import pytest

pytestmark = pytest.mark.usefixtures("db")


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


def calculate(client, hand, up="9", seen=""):
    return client.get("/learn/calculator/", {"hand": hand, "up": up, "seen": seen})


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        *((typed, "AH 7D") for typed in ("A7", "a7", "A-7", "A+7", "a/7", "A;7", "Ace 7", "ace7")),
        (full_width("A7"), "AH 7D"),
        (full_width("a,7"), "AH 7D"),
        ("A\N{IDEOGRAPHIC COMMA}7", "AH 7D"),
        *((typed, "TH 7D") for typed in ("107", "10 7", "t7", "ten 7", full_width("107"))),
        ("10 - 7", "TH 7D"),
        ("710", "7H TD"),
        ("1010", "TH TD"),
        ("88", "8H 8D"),
        ("574", "5H 7D 4C"),
        ("Qs6c", "QS 6C"),
        ("10s7s", "TS 7S"),
        ("Q♠\N{VARIATION SELECTOR-16}6♣", "QS 6C"),
        ("jack 6", "JH 6D"),
    ],
)
def test_cards_are_read_as_people_type_them(client, typed, cards):
    answer = calculate(client, typed).context
    assert " ".join(answer["hand"]) == cards
    assert answer["bars"] == calculate(client, cards).context["bars"]


def test_the_dealers_card_and_those_seen_are_read_the_same_way(client):
    answer = calculate(client, "T6", up=full_width("10"), seen="45" * 6).context
    assert (answer["up"], answer["best"]) == ("TS", "Stay")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("AsKh", "A blackjack stands by itself"),
        ("16", "'16' is not a card. For a total, give the cards that make it"),
        ("20", "'20' is not a card. For a total"),
        ("-5 7", "'-5' is not a card"),
        ("A7x", "'A7x' is not a card"),
        ("jacks 2", "'jacks' is not a card"),
    ],
)
def test_what_is_not_a_hand_to_decide_is_explained(client, typed, said):
    assert said in unescape(calculate(client, typed).text)
