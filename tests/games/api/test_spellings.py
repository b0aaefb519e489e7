"""Bodies as other programs write them and as people type them."""

import pytest

from tests.games.api.test_advice import ask

JSON = "application/json"


def test_a_casinos_own_rules_in_another_spelling_do_not_make_a_table_custom(as_ada):
    body = {"casino": "las-vegas", "rules": {"decks": 6.0, "double_on": "ANY"}}
    reply = as_ada.post("/api/tables/", body, JSON)
    assert (reply.status_code, reply.json()["custom"]) == (201, False)


def test_custom_rules_are_kept_in_their_plain_spelling(as_ada):
    body = {"casino": "las-vegas", "rules": {"decks": 2.0, "double_on": "None"}}
    reply = as_ada.post("/api/tables/", body, JSON)
    assert '"decks":2,' in reply.text
    assert reply.json()["rules"]["double_on"] == "none"


@pytest.mark.parametrize(
    "body",
    [
        {"hand": "T6"},
        {"hand": 106, "up": "king"},
        {"rules": {"decks": 6.0, "double_on": "ANY"}},
        {"unseen": [24.0] * 5 + [23.0] + [24.0] * 3 + [94.0]},
    ],
    ids=["joined", "number", "rules", "unseen"],
)
def test_advice_is_the_same_in_another_spelling(client, body):
    assert ask(client, **body).json() == ask(client).json()


def test_a_body_saved_by_notepad_is_read(client):
    body = '{"hand": "T 6", "up": "T"}'.encode("utf-8-sig")
    assert client.post("/api/advice/", body, JSON).json() == ask(client).json()
