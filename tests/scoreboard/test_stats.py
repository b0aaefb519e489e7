"""Every figure against a recount from the raw hands, done here without the running totals' code."""

import itertools
import math
from collections import Counter
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import PIPS
from games.engine.rules import Rules
from games.models import Bet, Player
from games.models.figures import Figures
from games.selectors.audit import audit
from games.selectors.coach.books import book_for
from games.services import demo
from scoreboard.chance import usual_range
from scoreboard.charts import accuracy
from scoreboard.stats import Stretch
from tests.conftest import signed_in
from tests.factories import TableFactory, play_round

# Far from midnight in both zones, so that no day ends between a reply and its recount.
NOW = datetime(2026, 3, 18, 15, tzinfo=UTC)


@pytest.fixture
def star(db, monkeypatch, stack, time_machine):
    """Sittings around the clock, so that every period's first day is cut in two."""
    time_machine.move_to(NOW)
    monkeypatch.setattr(demo, "DAYS", 40)
    monkeypatch.setattr(demo, "LONGEST_SITTING", 4)
    list(demo.fill(rounds=1200, players=2, password="", seed=3))
    player = Player.objects.get(username="demo_001")
    stack("TS TH 6D 9C")
    play_round(TableFactory(player=player, rules={"surrender": True}), player, "surrender")
    return player


def runs(leads):
    return [sum(run) for _, run in itertools.groupby(each for each in leads if each)]


def is_mistake(grade):
    values = grade["values"]
    return (
        grade["chosen"] != grade["book"] and values[grade["chosen"]] < max(values.values()) - 1e-12
    )


def recount(bets):
    bets = list(
        bets.select_related("round")
        .prefetch_related("hands", "round__decisions")
        .order_by("round__settled_at")
    )
    hands = [hand for bet in bets for hand in bet.hands.all()]
    outcomes = Counter(hand.outcome for hand in hands)
    graded = [(bet, a.grade) for bet in bets for a in bet.round.decisions.all() if a.grade]
    kinds = Counter(grade["chosen"] for _, grade in graded)
    dealt = [[PIPS[card] for card in bet.round.cards.split()] for bet in bets]
    sign = {"win": 1, "blackjack": 1, "push": 0, "lose": -1, "bust": -1}
    streaks = runs(
        (b.net > 0) - (b.net < 0) if b.amount else sign[b.hands.all()[0].outcome] for b in bets
    )
    mistakes = [grade for _, grade in graded if is_mistake(grade)]
    return {
        "rounds": len(bets),
        "wins": outcomes["win"] + outcomes["blackjack"],
        "losses": outcomes["lose"] + outcomes["bust"] + outcomes["surrender"],
        "pushes": outcomes["push"],
        "wagered": sum(hand.stake for hand in hands) + sum(bet.insurance for bet in bets),
        "net": sum(bet.net for bet in bets),
        "initial_bets": sum(bet.amount for bet in bets),
        "biggest_win": max([0, *(bet.net for bet in bets)]),
        "blackjacks": sum({cards[0], cards[2]} == {1, 10} for cards in dealt),
        "dealer_blackjacks": sum({cards[1], cards[3]} == {1, 10} for cards in dealt),
        "blackjacks_expected": sum(
            u[0] * u[9] / math.comb(sum(u), 2) for u in (bet.round.unseen for bet in bets)
        ),
        "busts": outcomes["bust"],
        "doubles": kinds["double"],
        "splits": kinds["split"],
        "surrenders": kinds["surrender"],
        "insurances": kinds["insure"],
        "insurance_net": sum(bet.net for bet in bets) - sum(hand.net for hand in hands),
        "streak": streaks[-1] if streaks else 0,
        "longest_wins": max([0, *streaks]),
        "longest_losses": -min([0, *streaks]),
        "decisions": len(graded),
        "mistakes": len(mistakes),
        "accuracy": 1 - len(mistakes) / len(graded) if graded else None,
        "house_edge": sum(bet.amount * book_for(Rules(**bet.round.rules)).edge for bet in bets),
        "decisions_value": sum(
            bet.amount * (g["values"][g["chosen"]] - g["values"][g["book"]]) for bet, g in graded
        ),
    }, mistakes


def nearly(figures):
    """A period without decisions has no accuracy, and None cannot be approximated."""
    return {
        name: value if value is None else pytest.approx(value, rel=1e-12, abs=1e-6)
        for name, value in figures.items()
    }


@pytest.mark.soak
@pytest.mark.once
def test_every_figure_equals_a_recount(star, as_staff, client):
    """One test, because playing the rounds takes longer than all the checks."""
    check_the_statistics(star)
    check_the_admins_front_page(as_staff)
    check_the_leaderboards(star, client)


def check_the_statistics(star):
    client = signed_in(star)
    assert audit() == []
    periods = {"today": 1, "7d": 7, "30d": 30, "all": 9999}
    for zone, casino, period in itertools.product(
        ("Asia/Kathmandu", "UTC"), ("", "single-deck"), periods
    ):
        first = datetime.now(ZoneInfo(zone)).date() - timedelta(periods[period] - 1)
        since = datetime.combine(first, time.min, ZoneInfo(zone))
        bets = star.bets.filter(round__settled_at__gte=since, casino__slug__contains=casino)
        (figures, mistakes), query = recount(bets), {"casino": casino, "period": period}
        assert client.get("/api/stats/", query | {"tz": zone}).json() == nearly(figures)

        client.cookies["tz"] = zone
        page = client.get("/stats/", query).context
        if figures["wagered"]:
            last = page["winnings"].table[0]
            predicted = figures["house_edge"] + figures["decisions_value"]
            assert [cents(each) for each in last[1:]] == [round(predicted), figures["net"]]
        if cells := Counter(grade["cell"] for grade in mistakes if grade["cell"]):
            costs = Counter()
            for g in (grade for grade in mistakes if grade["cell"]):
                costs[g["cell"]] += max(g["values"].values()) - g["values"][g["chosen"]]
            (cell, cost), worst = costs.most_common(1)[0], page["heat"].worst[0]
            assert (worst.url.endswith(cell), worst.mistakes) == (True, cells[cell])
            assert worst.cost == pytest.approx(cost)
    assert all(recount(star.bets.all())[0].values())


def cents(text):
    return round(100 * float(text.replace("−", "-").replace("$", "").replace(",", "")))


def check_the_admins_front_page(as_staff):
    page = as_staff.get("/admin/").context
    for hold in page["holds"]:
        figures, _ = recount(Bet.objects.filter(casino=hold.casino))
        assert hold[1:4] == (figures["rounds"], figures["initial_bets"], -figures["net"])
        assert hold.expected == pytest.approx(-figures["house_edge"])
    for day in page["days"]:
        bets = Bet.objects.filter(round__settled_at__date=day.start.astimezone(UTC).date())
        assert day[1:] == (bets.count(), len({bet.player_id for bet in bets}))
    assert sum(day.rounds for day in page["days"]) > 300


def check_the_leaderboards(star, client):
    today = datetime.now(UTC).date()
    monday = datetime.combine(today - timedelta(today.weekday()), time.min, UTC)
    for period, bets in (
        ("all", star.bets),
        ("week", star.bets.filter(round__settled_at__gte=monday)),
    ):
        results = client.get(f"/api/leaderboard/?period={period}").json()["results"]
        assert sum(b.net for b in bets.filter(round__custom=False)) == {
            r["name"]: r["value"] for r in results
        }.get(star.username, 0)
    counted = star.bets.filter(amount__gt=0, round__custom=False)
    grades = [a.grade for b in counted for a in b.round.decisions.all() if a.grade]
    given_up = sum(max(g["values"].values()) - g["values"][g["chosen"]] for g in grades)
    you = signed_in(star).get("/api/leaderboard/?period=all&board=skill").json()["you"]
    assert you["value"] == pytest.approx(100 * given_up / len(grades))


QUERY_COUNTS = {
    "/api/score": 4,
    "/api/stats/?period=30d": 3,
    "/api/leaderboard/?period=all": 7,
    "/api/rounds/": 9,
    "/stats/": 8,
    "/leaderboard/?period=all": 8,
    "/history/": 11,
}


def test_query_counts(db, subtests, django_assert_num_queries):
    list(demo.fill(rounds=300, players=3, password="", seed=1))
    client = signed_in(Player.objects.get(username="demo_001"))
    for path, queries in QUERY_COUNTS.items():
        with subtests.test(path), django_assert_num_queries(queries):
            assert client.get(path).status_code == 200


@given(st.lists(st.lists(st.sampled_from([-1, 0, 1]))))
def test_streaks_add_up_across_any_cuts(groups):
    total = Figures()
    for group in groups:
        part = Figures()
        for lead in group:
            part.add(Figures(won_or_lost=abs(lead), first_streak=lead, streak=lead))
        total.add(part)
    streaks = runs(itertools.chain(*groups)) or [0]
    assert (total.streak, total.first_streak) == (streaks[-1], streaks[0])
    assert (total.longest_wins, -total.longest_losses) == (max(0, *streaks), min(0, *streaks))


@pytest.mark.parametrize("rounds", [1, 5, 100, 1000])
def test_the_range_of_chance_leaves_half_a_percent_on_each_side(rounds):
    chances = [math.comb(rounds, n) * 0.0475**n * 0.9525 ** (rounds - n) for n in range(rounds + 1)]
    low, high = usual_range(rounds, 0.0475)
    assert sum(chances[:low]) <= 0.005 < sum(chances[: low + 1])
    assert sum(chances[high + 1 :]) <= 0.005 < sum(chances[high:])


def test_the_demo_refuses_a_database_with_rounds(ada, table, monkeypatch):
    monkeypatch.setattr("config.data_folder.prepare", lambda: None)
    play_round(table, ada)
    with pytest.raises(CommandError, match="already has rounds"):
        call_command("demo")
    assert Player.objects.count() == 1


def test_the_accuracy_chart_keeps_the_newest_decisions():
    days = [datetime(2020, 1, day, tzinfo=UTC) for day in (1, 2, 3)]
    made = [Figures(decisions=20), Figures(decisions=20), Figures(decisions=5, mistakes=5)]
    chart = accuracy([Stretch(day, day, each) for day, each in zip(days, made, strict=True)])
    assert chart.table == [["3 Jan 00:00", "80.0%"], ["1 Jan 00:00", "100.0%"]]
