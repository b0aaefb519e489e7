import json

import pytest

from games.api.advice import EXAMPLE
from tests.notation import CLASSIC

URL = "/api/advice/"
SIXTEEN = {"stand": -0.540954, "hit": -0.534676, "double": -1.069351}


def ask(client, **body):
    return client.post(URL, {"hand": "T 6", "up": "T"} | body, content_type="application/json")


@pytest.mark.parametrize("body", [EXAMPLE, {}, {"hand": "kd, 6H", "up": 10, "rules": None}])
def test_sixteen_against_a_ten(client, body):
    reply = ask(client, **body)
    assert reply.status_code == 200
    assert reply.json() == {
        "values": pytest.approx(SIXTEEN, abs=1e-6),
        "best": "hit",
        "book": "hit",
        "approximate": False,
        "dealer_bust": pytest.approx((1 + SIXTEEN["stand"]) / 2, abs=1e-6),
    }


@pytest.mark.parametrize(
    "unseen", [[8] * 9 + [60], json.dumps([8] * 9 + [60]), "8 8 8 8 8 8 8 8 8 60"]
)
def test_a_form_gets_the_same_reply_as_json(client, unseen):
    form = {"hand": "T 6", "up": "T", "rules": '{"decks": 6}', "unseen": unseen}
    reply = client.post(URL, form).json()
    assert reply == ask(client, unseen=[8] * 9 + [60]).json()
    assert (reply["best"], reply["book"]) == ("stand", "hit")


def test_the_rules_decide_which_actions_have_values(client):
    assert set(ask(client, rules=CLASSIC, hand="8 8").json()["values"]) == {"hit", "stand"}
    liberal = {"double_after_split": True, "max_hands": 4, "surrender": True}
    reply = ask(client, rules=liberal, hand="8 8").json()
    assert (len(reply["values"]), reply["approximate"]) == (5, True)


def test_without_a_hole_card_eleven_against_a_ten_is_a_hit(client):
    reply = ask(client, rules={"hole_card": False, "peek": False}, hand="9 2").json()
    assert reply["values"]["double"] == pytest.approx(0.005074327868, abs=1e-9)
    assert (reply["best"], reply["book"]) == ("hit", "hit")


def test_without_a_hole_card_a_certain_blackjack_takes_every_stake(client):
    rules = {"hole_card": False, "double_after_split": True, "surrender": True}
    reply = ask(client, rules=rules, hand="A A", up="A", unseen=only(10, 20)).json()
    assert reply["values"] == pytest.approx({"stand": -1, "hit": -1, "double": -2, "split": -2})
    assert reply["dealer_bust"] == 0


def only(rank, count):
    return [count if each == rank else 0 for each in range(1, 11)]


@pytest.mark.parametrize(
    ("body", "field", "said"),
    [
        ({"hand": "T 6 9"}, "hand", "bust at 25"),
        ({"hand": "T 6 5"}, "hand", "A hand of 21"),
        ({"hand": "A K"}, "hand", "A blackjack"),
        ({"hand": "T"}, "hand", "two cards or more"),
        ({"hand": "T 11"}, "hand", "'11' is not a card"),
        ({"hand": ["T", "6"]}, "hand", "Not a valid string"),
        ({"hand": "2 2 2 2", "up": "2", "rules": {"decks": 1}}, "hand", "5 twos"),
        ({"up": "T 6"}, "up", "one card, not 2"),
        ({"up": None}, "up", "may not be null"),
        ({"rules": {"decks": 9}}, "rules", "from 1 to 8"),
        ({"rules": {"peek": False}}, "rules", "does not peek"),
        ({"rules": []}, "rules", "must be an object"),
        ({"unseen": [24] * 9}, "unseen", "ten counts"),
        ({"unseen": "plenty"}, "unseen", "ten counts"),
        *(
            ({"unseen": [count] + [20] * 9}, "unseen", "aces must be a whole number from 0 to 24")
            for count in (-1, 25, 10**30, True, 1.5, "4", None, [1])
        ),
        ({"unseen": [0] * 10}, "unseen", "could run out"),
        ({"hand": "T 5", "unseen": only(10, 3)}, "unseen", "30 pips, and finishing"),
        ({"hand": "T T", "unseen": only(5, 11)}, "unseen", "may take 56"),
        ({"up": "A", "unseen": only(10, 20)}, "unseen", "the dealer has blackjack"),
    ],
)
def test_a_bad_question_is_told_what_is_wrong(client, body, field, said):
    reply = ask(client, **body)
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid")
    assert said in reply.json()["fields"][field][0]


def test_just_enough_pips_are_enough(client):
    assert ask(client, unseen=only(10, 3)).json()["values"]["stand"] == pytest.approx(-1)


@pytest.mark.parametrize("rules", ["decks=1", "[" * 5000, '{"decks": NaN}'], ids=len)
def test_a_form_with_unreadable_rules_is_refused(client, rules):
    reply = client.post(URL, {"hand": "T 6", "up": "T", "rules": rules})
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["rules"])


def test_the_browsable_form_keeps_the_question(client):
    assert 'name="hand" value="T 6"' in client.get(URL, HTTP_ACCEPT="text/html").text
    form = {"hand": "A 7", "up": "9", "rules": "", "unseen": ""}
    page = client.post(URL, form, HTTP_ACCEPT="text/html")
    assert page.status_code == 200
    assert 'name="hand" value="A 7"' in page.text
