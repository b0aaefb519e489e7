"""The statistics, the review and the history agree, and say what they leave out."""

import html
import re
from datetime import UTC, datetime
from itertools import pairwise

import pytest
from django.utils.html import strip_tags
from time_machine import travel

from games.engine.money import format_money
from games.engine.moves import parse_move
from games.models import Bet, Decision, Player
from games.services import demo
from games.services.table import play
from scoreboard import stats
from tests.conftest import signed_in
from tests.factories import TableFactory, play_round

TWENTY_HIT_AND_BUST = "TS 6H TD 9C KS"


def words(reply):
    return " ".join(html.unescape(strip_tags(reply.text)).split())


def link(reply, label):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', reply.text)[1])


@pytest.fixture
def three_rounds(ada, table, classic, stack):
    """One at Classic today, and at Las Vegas one today and one long ago."""
    stack("TS 9H TD 9C TS 9H TD 9C", "TS 9H TD 9C")
    with travel(datetime(2020, 1, 1, tzinfo=UTC)):
        play_round(table, ada, "stand")
    play_round(table, ada, "stand")
    play_round(classic, ada, "stand")


@pytest.mark.parametrize("period", ["today", "7d", "30d"])
def test_the_statistics_links_keep_the_filter(as_ada, three_rounds, period):
    page = as_ada.get("/stats/", {"casino": "las-vegas", "period": period, "tz": "Asia/Tokyo"})
    assert "tz=Asia%2FTokyo" in link(page, "Open the review")
    review = as_ada.get(link(page, "Open the review"))
    assert review.context["review"].rounds == 1
    assert review.text.count('aria-current="true"') == 1
    assert len(as_ada.get(link(page, "history")).context["rounds"]) == 1


def rounds_on_each_tab(client, query):
    """Goes round by the tabs' own links, and so back to the history."""
    review = client.get(link(client.get(f"/history/?{query}"), "Review"))
    figures = client.get(link(review, "Stats"))
    history = client.get(link(figures, "History"))
    return [
        len(history.context["rounds"]),
        review.context["review"].rounds,
        figures.context["figures"].rounds if "figures" in figures.context else 0,
    ]


@pytest.mark.parametrize(
    ("query", "rounds"),
    [
        ("", 3),
        ("period=7d", 2),
        ("casino=las-vegas&period=today&tz=Asia/Tokyo", 1),
        ("until=2020-01-01", 1),
        ("until=2019-12-31&tz=America/Lima", 1),
        ("until=2019-12-31", 0),
        ("since=2020-01-01&until=2020-06-01&period=today", 1),
        ("since=2020-01-02", 2),
    ],
)
def test_the_tabs_and_the_exports_share_one_filter(as_ada, three_rounds, query, rounds):
    assert rounds_on_each_tab(as_ada, query) == [rounds] * 3
    assert len(as_ada.get(f"/history/rounds.jsonl?{query}").getvalue().splitlines()) == rounds
    assert len(as_ada.get(f"/api/rounds/?{query}").json()["results"]) == rounds
    assert as_ada.get(f"/api/stats/?{query}").json()["rounds"] == rounds


def test_the_line_of_winnings_ends_with_the_last_day(as_ada, ada, table, stack):
    stack("TS 9H TD 9C TS 9H 7D TC")
    with travel(datetime(2020, 1, 1, tzinfo=UTC)):
        play_round(table, ada, "stand")
    play_round(table, ada, "stand")
    line = as_ada.get("/stats/?until=2020-01-01").context["winnings"].table
    assert [row[-1] for row in line] == ["$50", "$0"]


def test_a_choice_that_one_tab_uses_is_kept_by_the_others_which_say_so(as_ada, table, three_rounds):
    query = f"outcome=lose&table={table.pk}"
    assert rounds_on_each_tab(as_ada, query) == [0, 2, 3]
    page = as_ada.get(f"/stats/?{query}")
    assert "Only History is narrowed to “Lose”" in page.text
    assert "Only Review is narrowed to one" in page.text
    assert 'type="hidden" name="outcome" value="lose"' in page.text
    assert link(page, "Every shoe") == "/stats/?outcome=lose"


@pytest.mark.parametrize("path", ["/stats/", "/review/", "/history/"])
def test_a_bad_choice_without_a_box_names_the_cause_and_the_way_out(as_ada, path):
    page = as_ada.get(path, {"period": "ever"})
    assert "The periods are today, 7d, 30d and all." in page.text
    assert link(page, "Clear the filter") == path


def test_the_reviews_periods_keep_the_casino(as_ada, three_rounds):
    page = as_ada.get("/review/?casino=las-vegas&since=2021-01-01")
    assert as_ada.get("/review/" + link(page, "All time")).context["review"].rounds == 2


@pytest.mark.parametrize("path", ["/stats/", "/review/", "/history/"])
def test_the_filter_form_keeps_a_chosen_zone(as_ada, three_rounds, path):
    assert 'name="tz" value="Asia/Tokyo"' in as_ada.get(path, {"tz": "Asia/Tokyo"}).text


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("/review/?casino=dubai", "No finished round matches."),
        ("/review/?until=2001-01-01", "No finished round matches."),
        ("/review/?shoe=gone", "No finished round matches."),
        ("/review/?table=gone", "You have not finished a round at this table."),
        ("/history/?casino=dubai", "No round matches."),
        ("/history/?cursor=cD0yMDAxLTAxLTAxVDAwOjAwWg==", "No round matches."),
        ("/stats/?casino=dubai", "You have finished no rounds at Dubai. Show"),
        ("/stats/?casino=dubai&period=7d", "no rounds at Dubai in the last 7 days."),
    ],
)
def test_an_empty_filter_does_not_ask_for_a_first_hand(as_ada, three_rounds, path, said):
    page = words(as_ada.get(path))
    assert said in page
    assert "Play a hand" not in page


@pytest.mark.parametrize("path", ["/stats/?period=all", "/stats/?tz=UTC", "/history/?tz=UTC"])
def test_a_filter_that_leaves_nothing_out_asks_for_a_first_hand(as_ada, path):
    assert "Play a hand" in words(as_ada.get(path))


def stand_on_everything(table, player, rounds):
    for _ in range(rounds):
        view = play_round(table, player, bet=10)
        while not view.round.settled:
            move = "decline" if "decline" in view.you.legal else "stand"
            view = play.act(table.pk, player, parse_move(move)).view()


def result_line(player):
    chart = signed_in(player).get("/stats/").context["winnings"]
    return [tuple(map(float, point.split(","))) for point in chart.lines[-1].points.split()]


def test_a_busy_quarter_hour_is_drawn_round_by_round_up_to_a_limit(ada, monkeypatch):
    stand_on_everything(TableFactory(player=ada, casino="penny"), ada, 156)
    line = result_line(ada)
    assert [x for x, _ in line] == pytest.approx([n / 1.56 for n in range(157)], abs=0.06)
    nets = ada.bets.order_by("played_at").values_list("net", flat=True)
    assert [after[1] < before[1] for before, after in pairwise(line)] == [net > 0 for net in nets]

    monkeypatch.setattr(stats, "FEW_ROUNDS", 0)
    assert result_line(ada) == line
    monkeypatch.setattr(stats, "MOST_ROUNDS", 155)
    assert len(result_line(ada)) <= 3


def test_a_busy_day_is_drawn_by_the_quarter_hour(db, monkeypatch):
    monkeypatch.setattr(stats, "FEW_ROUNDS", 0)
    monkeypatch.setattr(stats, "MOST_ROUNDS", 0)
    monkeypatch.setattr(demo, "DAYS", 5)
    monkeypatch.setattr(demo, "LONGEST_SITTING", 4)
    list(demo.fill(rounds=100, players=2, password="", seed=1))
    player = Player.objects.get(username="demo_001")
    assert len(result_line(player)) > 15


def test_the_review_says_why_its_mistakes_do_not_add_up_to_decisions(as_ada, ada, stack):
    stack(*[TWENTY_HIT_AND_BUST] * 11)
    for _ in range(11):
        play_round(TableFactory(player=ada), ada, "hit")
    page = as_ada.get("/review/")
    total = sum(mistake.cost for mistake in page.context["mistakes"])
    assert total < -page.context["review"].decisions
    assert f"These cost {format_money(total)} against the best play" in words(page)
    assert "also counts any smaller mistakes" in words(page)


def test_the_review_explains_nothing_when_the_totals_agree(as_ada, ada, table, stack):
    stack(TWENTY_HIT_AND_BUST)
    play_round(table, ada, "hit")
    page = words(as_ada.get("/review/"))
    assert "Hit cost" in page
    assert "against the best play" not in page


def test_the_review_does_not_praise_a_costly_move_by_the_clock(as_ada, ada, table, stack):
    stack(TWENTY_HIT_AND_BUST)
    play_round(table, ada, "hit")
    Decision.objects.update(by=Decision.By.CLOCK)
    Bet.objects.update(worst=0)
    page = words(as_ada.get("/review/"))
    assert "every decision that you made yourself" in page
    assert "moves made for you by the clock" in page


def test_the_heat_map_owns_up_to_insurance_mistakes(as_ada, ada, table, stack):
    stack("TS AH TD 9C KS")
    play_round(table, ada, "insure:2500 hit")
    page = words(as_ada.get("/stats/"))
    assert "2 mistakes in 2 decisions" in page
    assert "Insurance has no square, which leaves out 1 mistake." in page
