import json

import pytest

from config.traffic import costs
from games.services import limits
from games.strategy.position import parse_ranks
from tests.notation import CLASSIC, cases, rows_of

URL = "/api/chart/"
PLAYS = {"H": "hit", "S": "stand", "Dh": "double", "Ds": "double", "P": "split"}


def ask(client, **body):
    return client.post(URL, body, content_type="application/json")


def reference_chart(name):
    """A pair marked with a dash plays as its total, and the totals come first in the file."""
    chart = {}
    for line in rows_of(f"chart-{name}.csv"):
        kind, label = line.pop("hand").split()
        number = parse_ranks(label, "hand")[0] if kind == "pair" else int(label)
        total = "soft12" if number == 1 else f"hard{2 * number}"
        for column, code in line.items():
            (up,) = parse_ranks(column, "up")
            chart[f"{kind}{number}-{up}"] = chart[f"{total}-{up}"] if code == "-" else PLAYS[code]
    return chart


@pytest.mark.parametrize(("decks", "name"), [(1, "1-deck"), (6, "6-decks")])
def test_the_chart_is_the_references(client, decks, name):
    reply = ask(client, rules={"decks": decks})
    assert (reply.status_code, set(reply.json())) == (200, {"player_ev", "chart"})
    assert reply.json()["chart"] == reference_chart(name)


@pytest.mark.parametrize("case", cases("house-edges.jsonl"), ids=lambda case: str(case["rules"]))
def test_the_edge_is_the_references(client, case):
    tolerance = 0.0002 if case["rules"].get("max_hands", 2) > 2 else 1e-8
    found = ask(client, rules=case["rules"]).json()["player_ev"]
    assert found == pytest.approx(case["player_ev"], abs=tolerance, rel=0)


def test_a_form_gets_the_same_reply_as_json(client):
    reply = client.post("/api/chart", {"rules": json.dumps(CLASSIC), "count": ""}).json()
    assert reply == ask(client, rules=CLASSIC, count=None).json()
    assert set(reply["chart"].values()) == {"hit", "stand"}
    assert "pair8-6" not in reply["chart"]


def test_a_count_brings_its_indices_with_the_most_valuable_first(client):
    assert "indices" not in ask(client).json()
    indices = ask(client, count="Hi-Lo").json()["indices"]
    assert [(each["cell"], each["action"], each["index"]) for each in indices[:2]] == [
        ("insurance", "insure", 3),
        ("hard16-10", "stand", 0),
    ]
    assert "surrender" not in {each["action"] for each in indices}
    uninsured = ask(client, rules={"insurance": False}, count="hi-lo").json()["indices"]
    assert uninsured == indices[1:]


def test_rules_left_out_are_the_defaults(client):
    assert ask(client).json() == ask(client, rules={"decks": 6}).json()


@pytest.mark.parametrize(
    ("body", "field", "said"),
    [
        ({"rules": {"decks": 9}}, "rules", "from 1 to 8"),
        ({"rules": {"peek": False}}, "rules", "does not peek"),
        ({"rules": {"dekcs": 1}}, "rules", "is not a rule"),
        ({"rules": []}, "rules", "must be an object"),
        ({"rules": {}, "count": "ko"}, "count", "They are hi-lo, "),
        ({"rules": {}, "count": ["zen"]}, "count", "not a counting system"),
    ],
)
def test_a_bad_question_is_told_what_is_wrong(client, body, field, said):
    reply = ask(client, **body)
    assert (reply.status_code, reply.json()["error"]) == (400, "invalid")
    assert said in reply.json()["fields"][field][0]


def test_it_is_bounded_as_advice_is(client, monkeypatch, settings):
    assert costs.cost_of("POST", URL) is costs.ADVICE
    settings.THROTTLE = True
    monkeypatch.setitem(limits.LIMITS, "advice", limits.Limit("requests for advice", 1, 600))
    assert [ask(client).status_code for _ in range(2)] == [200, 429]


def test_the_browsable_form_is_linked_from_the_root_and_keeps_the_rules(client):
    assert client.get("/api/").json()["chart"].endswith(URL)
    page = client.post(URL, {"rules": '{"decks": 1}'}, HTTP_ACCEPT="text/html")
    assert 'name="rules" value="{&quot;decks&quot;: 1}"' in page.text
