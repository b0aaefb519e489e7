from datetime import UTC, datetime
from unittest.mock import patch

import pytest
import time_machine

from games.models import Standing
from games.models.totals import ALL_TIME
from games.services import accounts
from games.services.players import create_guest
from games.services.wallet import adjust
from tests.conftest import signed_in
from tests.factories import PASSWORD, PlayerFactory, TableFactory, play_round

BLACKJACK = "AS 9H KD 7C"


def board(client, **query):
    reply = client.get("/api/leaderboard/", {"period": "all"} | query).json()
    return [tuple(place.values()) for place in reply["results"]]


def test_only_play_at_the_casinos_own_rules_counts_as_winnings(as_ada, ada, staff, table, stack):
    stack("TS 9H 7D TC", BLACKJACK)
    play_round(table, ada, "stand", bet=5000)
    play_round(TableFactory(player=ada, rules={"decks": 2}), ada)
    adjust(ada, 999, "A gift", staff)
    as_ada.post("/api/score", {"result": "player"})
    assert board(as_ada) == [(1, "ada", -500000)]
    assert as_ada.get("/api/stats/").json()["wins"] == 1


def test_a_guest_is_ranked_from_signing_up_until_opting_out(client, db, stack):
    stack(BLACKJACK)
    guest = create_guest()
    play_round(TableFactory(player=guest), guest)
    assert board(client) == []
    grace = signed_in(accounts.sign_up(guest, "grace", PASSWORD)[0])
    assert board(client) == [(1, "grace", 7500)]
    grace.post("/leaderboard/me/", {"ranked": "no"})
    assert board(client) == []


@pytest.mark.parametrize(("now", "listed"), [("2030-01-06T23:59", 1), ("2030-01-07T00:00", 0)])
def test_a_week_starts_on_monday_at_midnight_utc(client, ada, table, stack, now, listed):
    stack(BLACKJACK)
    with time_machine.travel(datetime(2029, 12, 31, tzinfo=UTC)):
        play_round(table, ada)
    client.cookies["tz"] = "Pacific/Auckland"
    with patch("django.utils.timezone.now", lambda: datetime.fromisoformat(now + "Z")):
        assert len(board(client, period="week")) == listed


def test_ties_share_a_rank_and_your_place_shows_below_the_top(as_ada, ada, bob, monkeypatch):
    monkeypatch.setattr("scoreboard.leaderboards.TOP", 2)
    twins = [PlayerFactory(username=name) for name in ("twin_a", "twin_b")]
    for player, decisions, given_up in [(ada, 100, 3), (bob, 99, 0), *((t, 200, 1) for t in twins)]:
        Standing.objects.create(
            player=player,
            start=ALL_TIME,
            by_bot=False,
            rounds=50,
            decisions=decisions,
            given_up=given_up,
        )
    assert board(as_ada, board="skill") == [(1, "twin_a", 0.5), (1, "twin_b", 0.5)]
    query = {"board": "skill", "period": "all"}
    assert as_ada.get("/api/leaderboard/", query).json()["you"] == {
        "rank": 3,
        "name": "ada",
        "value": 3,
    }
    assert "ada <small>(you)" in as_ada.get("/leaderboard/", query).text
    assert "1 more decision " in signed_in(bob).get("/leaderboard/", query).text
