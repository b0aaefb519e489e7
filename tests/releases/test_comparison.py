"""The checks on a release can fail, and have something to look at."""

import copy
import json

import pytest

from tests.releases.comparison import differences, withdrawn
from tests.releases.corrections import is_corrected
from tests.releases.frozen import RELEASES, Release

FIRST = Release("0a9ce9b")
OPENAPI = json.loads(FIRST.unpacked("openapi.json"))
REPLY = {"net": 1, "cost": 0.25, "hands": [{"cards": ["AS"]}], "deadline": None}


@pytest.mark.parametrize(
    ("new", "places"),
    [
        (REPLY | {"nickname": None, "cost": 0.25 + 1e-15}, []),
        (REPLY | {"hands": [{"cards": ["AS"], "soft": True}]}, []),
        (REPLY | {"net": 2}, ["/net"]),
        (REPLY | {"net": True}, ["/net"]),
        (REPLY | {"cost": 0.2501}, ["/cost"]),
        (REPLY | {"hands": [{"cards": ["AH"]}]}, ["/hands/0/cards/0"]),
        (REPLY | {"hands": []}, ["/hands"]),
        ({"net": 1, "cost": 0.25, "hands": [{}]}, ["/hands/0/cards", "/deadline"]),
    ],
)
def test_a_reply_may_gain_fields_and_nothing_else(new, places):
    assert [place for place, _, _ in differences(REPLY, new)] == places


def schema(document, name):
    return document["components"]["schemas"][name]


def parameters(document):
    return document["paths"]["/api/rounds/"]["get"]["parameters"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda new: new["paths"].pop("/api/me/"), "GET /api/me/ 200 no longer exists"),
        (lambda new: parameters(new).pop(0), "query:casino no longer exists"),
        (lambda new: parameters(new)[0].update(required=True), "query:casino is now demanded"),
        (lambda new: schema(new, "Hand")["properties"].pop("soft"), "* soft no longer exists"),
        (lambda new: schema(new, "Hand")["required"].remove("soft"), "no longer is always sent"),
        (lambda new: schema(new, "Me")["properties"]["balance"].update(type="string"), "integer"),
        (lambda new: schema(new, "BetRequest")["required"].append("pin"), "pin is now demanded"),
        (lambda new: schema(new, "ActRequest")["properties"]["action"]["enum"].pop(), "may be"),
    ],
)
def test_a_loss_from_the_openapi_file_is_named(change, complaint):
    new = copy.deepcopy(OPENAPI)
    change(new)
    assert complaint in "\n".join(withdrawn(OPENAPI, new))


def test_the_openapi_file_may_gain_routes_and_optional_fields():
    new = copy.deepcopy(OPENAPI)
    new["paths"]["/api/tables/{id}/raise/"] = new["paths"]["/api/tables/{id}/bet/"]
    schema(new, "BetRequest")["properties"]["note"] = {"type": "string"}
    schema(new, "Me")["required"].append("nickname")
    assert withdrawn(OPENAPI, new) == []


def test_a_correction_excuses_only_what_it_names():
    skill = "/api/leaderboard/?board=skill&period=all&bots=false"
    assert is_corrected(FIRST, skill, "/body/results/regular/value")
    assert not is_corrected(FIRST, skill, "/body/results/steady/value")
    assert not is_corrected(FIRST, "/api/tables/", "/body/results/0/split/deadline")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_frozen_history_has_every_kind_of_move(release):
    replies = [each for asked in release.replies.values() for each in asked.items()]
    pages = [reply["body"] for path, reply in replies if path.startswith("/api/rounds/")]
    rounds = [round_ for page in pages for round_ in page.get("results", [])]
    moves = [move for round_ in rounds for move in round_["actions"]]
    assert {move["by"] for move in moves} >= {"player", "bot", "clock", "table"}
    assert {move["action"] for move in moves} >= {"double", "split", "insure", "surrender"}
    assert any(move["hinted"] for move in moves)
    assert len({round_["casino"] for round_ in rounds}) >= 5
    assert all(reply["body"]["results"] for path, reply in replies if "leaderboard/" in path)
