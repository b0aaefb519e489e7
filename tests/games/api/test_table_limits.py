import pytest

from games.models import Standing
from tests.conftest import with_token
from tests.notation import dollars


@pytest.fixture
def bot(ada):
    return with_token(ada)


def open_table(bot, **body):
    return bot.post("/api/tables/", {"casino": "single-deck"} | body, "application/json")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({}, (1000, 100000, False)),
        ({"min_bet": 1000, "max_bet": 100000}, (1000, 100000, False)),
        ({"min_bet": None}, (1000, 100000, False)),
        ({"min_bet": 100}, (100, 100000, True)),
        ({"max_bet": 1000}, (1000, 1000, True)),
        ({"max_bet": None}, (1000, None, True)),
        ({"casino": "classic", "min_bet": 0, "max_bet": 0}, (0, 0, False)),
        ({"casino": "classic", "min_bet": 100, "max_bet": 500}, (100, 500, True)),
        ({"casino": "classic", "min_bet": 100}, (100, None, True)),
    ],
)
def test_a_table_has_its_own_limits_or_the_casinos(bot, body, expected):
    table = open_table(bot, **body).json()
    assert (table["min_bet"], table["max_bet"], table["custom"]) == expected


def test_a_form_with_empty_boxes_keeps_the_casinos_limits(bot):
    table = bot.post("/api/tables/", {"casino": "single-deck", "min_bet": "", "max_bet": ""}).json()
    assert (table["min_bet"], table["max_bet"], table["custom"]) == (1000, 100000, False)


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        ({"min_bet": 0}, "min_bet", "from $1"),
        ({"min_bet": -100}, "min_bet", "from $1"),
        ({"min_bet": 150}, "min_bet", "$1.50 is not"),
        ({"max_bet": 1050}, "max_bet", "$10.50 is not"),
        ({"min_bet": 200000}, "max_bet", "$1,000 is below the minimum of $2,000"),
        ({"max_bet": 0}, "max_bet", "below the minimum"),
        ({"max_bet": 10**30}, "max_bet", "at most"),
        ({"min_bet": "ten"}, "min_bet", "integer"),
    ],
)
def test_impossible_limits_are_refused_with_the_reason(bot, body, field, words):
    reply = open_table(bot, **body)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, [field])
    assert words in reply.json()["detail"]


def test_bets_are_held_to_the_tables_limits_and_stay_off_the_boards(bot, stack):
    stack("AS 9D KS 8C")
    path = f"/api/tables/{open_table(bot, min_bet=100, max_bet=500).json()['id']}/bet/"
    assert "minimum bet here is $1." in bot.post(path, {"amount": 0}).json()["detail"]
    assert "maximum bet here is $5." in bot.post(path, {"amount": 1000}).json()["detail"]
    assert bot.post(path, {"amount": 100}).json()["you"]["balance"] == dollars(5001.5)
    assert not Standing.objects.exists()
