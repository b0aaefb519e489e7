"""The planners, on the real queue and process, with fewer rounds."""

import html
import os
import re

import pytest
from django.utils.html import strip_tags

from games.engine.bet_limits import BetLimits
from games.models import Bet, Casino, Game, MyGame
from games.selectors.coach import skill
from games.services import coach
from games.simulator import jobs, process
from games.simulator.plans import Rounds
from games.views.learn.plans import spread, trip
from tests.factories import play_round
from tests.server import eventually

TRIP = "/learn/trip/6-decks,das,4-hands/"
SPREAD = "/learn/spread/6-decks,das,4-hands/"


@pytest.fixture(autouse=True)
def _short_runs(db, monkeypatch):
    # At the lowest priority, the other tests would starve it.
    monkeypatch.setattr(process, "LOWEST_PRIORITY", os.nice(0))
    monkeypatch.setattr(trip, "ROUNDS", 3_000_000)
    monkeypatch.setattr(spread, "PLAN", Rounds(10_000_000, seed=1))


def words_of(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


def settled(client, address, **query):
    """Asks again as the page does, until the answer is final."""
    replies = [client.get(address, query)]

    def is_final():
        again = re.search(r'data-running hx-get="([^"]+)"', replies[-1].text)
        if again:
            replies.append(client.get(html.unescape(again[1]), headers={"HX-Request": "true"}))
        return not again

    eventually(is_final, seconds=120)
    return replies[-1]


def figures(words, label):
    found = re.findall(rf"{label} ?([+−]?)\$?([\d,.]+)", words)
    return [float(sign.replace("−", "-") + number.replace(",", "")) for sign, number in found]


def test_a_trip_says_first_that_it_loses_and_then_what_it_will_do(client):
    words = words_of(settled(client, TRIP, money="$300", bet=15, hours=4, pace=70))
    assert (
        words.index("On average you lose")
        < words.index("No way of betting")
        < words.index("Go broke")
    )
    assert figures(words, "Go broke") == [pytest.approx(32.3, abs=2)]
    assert figures(words, "Finish ahead") == [pytest.approx(45.1, abs=2)]
    assert figures(words, "Cost an hour") == [pytest.approx(4.4, abs=3)]
    assert "You run out of money on about 3 trips in 10" in words
    assert "Play 200 rounds here" in words


def test_a_players_measured_mistakes_show_beside_perfect_play(
    as_ada, ada, table, stack, monkeypatch
):
    monkeypatch.setattr(skill, "FEWEST_ROUNDS", 2)
    stack("TS 6H TD TC 9S TS 6H TD TC 5S")
    play_round(table, ada, "hit")
    coach.catch_up(ada)
    assert skill.measured_mistakes(ada) is None
    play_round(table, ada, "stand")
    coach.catch_up(ada)
    cost = -Bet.objects.earliest("pk").decision_value / 5000 / 2
    assert cost == pytest.approx(0.78, abs=0.01)
    words = words_of(settled(as_ada, TRIP))
    assert f"In your last 2 rounds here, leaving basic strategy cost you {cost:.2%}" in words
    perfect, own = figures(words, "Cost an hour")
    assert own - perfect == pytest.approx(cost * 15 * 70, rel=0.02)
    assert "With your mistakes" not in words_of(settled(as_ada, TRIP, mistakes=0))


def test_a_spread_is_priced_at_once_for_any_ramp(client):
    words = words_of(settled(client, SPREAD, unit=10, bankroll=10_000))
    assert figures(words, "Win an hour") == [pytest.approx(18, abs=4)]
    assert figures(words, "Swing an hour") == [pytest.approx(392, abs=6)]
    for label in ("Risk of ruin", "Bankroll needed", "N0", "SCORE"):
        assert re.search(rf"{label} ?\S+ \S+ to \S+", words), label

    flat = client.get(SPREAD, {"ramp": "1"})
    assert "data-running" not in flat.text
    assert "On average this loses" in words_of(flat)
    assert "Only the count can" in words_of(flat)
    assert "SCORE" not in words_of(flat)


def test_the_proposal_keeps_to_the_risk_or_says_that_none_can(client):
    proposed = settled(client, SPREAD, unit=10, bankroll=15_000, risk=5, most=16, propose=1)
    assert "the ramp that wins most with bets of 1 to 16 units" in words_of(proposed)
    assert figures(words_of(proposed), "Risk of ruin")[0] <= 5
    ramp = re.search(r'data-ramp="([^"]+)"', proposed.text)[1]
    page = client.get(SPREAD, {"unit": 10, "bankroll": 15_000, "most": 16, "propose": 1})
    assert f'name="ramp" value="{ramp}"' in page.text
    typed = client.get(SPREAD, {"unit": 10, "bankroll": 15_000, "ramp": ramp})
    assert figures(words_of(typed), "Win an hour") == figures(words_of(proposed), "Win an hour")
    assert "this is the safest" in words_of(client.get(SPREAD, {"bankroll": 500, "propose": 1}))
    flat = words_of(client.get(SPREAD, {"most": 1, "propose": 1}))
    assert "No ramp that always bets 1 unit wins here, so yours is unchanged. Begin the" in flat
    watching = words_of(client.get(SPREAD, {"bankroll": 50, "ramp": "0,1", "propose": 1}))
    assert ("this is the safest" in watching, "Begin the ramp" in watching) == (True, False)


def test_where_every_round_is_shuffled_no_way_of_betting_helps(client, monkeypatch):
    monkeypatch.setattr(spread, "PLAN", Rounds(2_000_000, seed=1))
    words = words_of(settled(client, SPREAD, penetration=0, plays="book"))
    assert "No way of betting changes that" in words
    watching = client.get(SPREAD, {"penetration": 0, "plays": "book", "ramp": "0,1"})
    assert "This only watches." in watching.text


def test_new_indices_are_waited_for_only_once_there_is_something_to_show(client, monkeypatch):
    monkeypatch.setattr(spread, "has_indices", lambda *_: False)
    page = eventually(lambda: "Win an hour" in (text := client.get(SPREAD).text) and text)
    assert "by the chart alone" in page
    assert "wait=1" in re.search(r'data-running hx-get="([^"]+)"', page)[1]
    assert "wait=" not in re.search(r'data-address="([^"]+)"', page)[1]


@pytest.mark.parametrize(
    ("address", "query", "cause"),
    [
        (TRIP, {"money": "10"}, "That does not cover one bet of $15."),
        (TRIP, {"money": "<lots>"}, "'<lots>' is not an amount"),
        (TRIP, {"bet": "0"}, "Enter $1 or more."),
        (TRIP, {"bet": ""}, "This field is required."),
        (TRIP, {"hours": "101"}, "less than or equal to 100"),
        (TRIP, {"hours": "nan"}, "Enter a number."),
        (TRIP, {"mistakes": "-1"}, "greater than or equal to 0"),
        (SPREAD, {"ramp": "1,two"}, "'two' is not one"),
        (SPREAD, {"count": "ko"}, "ko is not one of the available choices"),
        (SPREAD, {"penetration": "90"}, "less than or equal to 85"),
        ("/learn/trip/atlantis/", {}, "No casino or rule here is called 'atlantis'"),
    ],
)
def test_bad_input_is_told_its_cause_and_starts_nothing(client, address, query, cause):
    reply = client.get(address, query)
    assert cause in words_of(reply)
    assert "data-running" not in reply.text


@pytest.mark.parametrize(
    "query",
    [
        {"money": "100,000,000,000", "bet": 1, "hours": 100, "pace": 250},
        {"money": 1, "bet": 1, "hours": 0.25, "pace": 10, "mistakes": 100},
    ],
)
def test_the_furthest_trips_have_an_answer(client, query):
    assert "Go broke" in settled(client, TRIP, **query).text


def test_a_full_queue_is_a_429_that_keeps_the_form(client, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_QUEUED", 0)
    reply = client.get(TRIP, {"money": "123"})
    assert (reply.status_code, reply["Retry-After"]) == (429, "5")
    assert "The simulator has all the plans that it can take" in reply.text
    assert 'value="123"' in reply.text


def test_my_game_leads_to_an_address_that_anyone_can_open(as_ada, ada):
    game = Game.at(Casino.objects.get(slug="european"), limits=BetLimits(2500, None))
    MyGame.objects.create(player=ada, **game.as_columns())
    assert as_ada.get("/learn/trip/?hours=2").url == "/learn/trip/european/?hours=2&bet=25"
    assert as_ada.get("/learn/spread/").url == "/learn/spread/european/?unit=25"
    assert 'name="money" value="10000"' in as_ada.get("/learn/trip/european/?bet=500").text


def test_the_count_at_the_table_and_the_spread_follow_the_players_system(as_ada, ada, table, stack):
    stack("5S 9H 2D TC")
    play_round(table, ada)
    form = {"coach": "off", "shows_count": "on"}
    as_ada.post(f"/tables/{table.pk}/settings/", form | {"count_system": "halves"})
    assert "+1.5" in as_ada.get(f"/tables/{table.pk}/").text
    as_ada.post(f"/tables/{table.pk}/settings/", form)
    assert 'value="halves" selected' in as_ada.get(SPREAD, {"ramp": "x"}).text
    as_ada.post(f"/tables/{table.pk}/settings/", form | {"count_system": "hi-lo"})
    assert "+1.5" not in as_ada.get(f"/tables/{table.pk}/").text


def test_the_chart_shows_a_systems_indices_in_its_squares_and_by_worth(client):
    address = "/learn/charts/6-decks,das,4-hands/"
    page = client.get(address, {"count": "hi-lo"})
    assert re.search(r'id="hard12-2"[^>]*>H <small>S\+3<', page.text)
    assert re.search(r"1 ?Insurance ?Insure ?\+3 ?[\d.]+% ?2 ?Hard 16 against 10", words_of(page))
    cell = client.get(address, {"count": "hi-lo", "cell": "hard12-2"}, headers={"HX-Request": "1"})
    assert "By Hi-Lo: Stay at +3 or more." in cell.text
    assert "<small>" not in client.get(address).text
    refused = client.get(address, {"count": "ko"})
    assert (refused.status_code, "No such system" in refused.text) == (400, True)
    surrendering = client.get("/learn/charts/vegas-strip/", {"count": "hi-lo"})
    assert re.search(r'id="hard16-10"[^>]*>Rh <small>R−3<', surrendering.text)
