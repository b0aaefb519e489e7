"""A page asks no more of the database when there are ten times the rounds behind it."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.admin.parts.scale import CappedPaginator
from games.admin.rounds import RoundAdmin
from games.models import Casino, Mastery, Player, Round
from games.pagination import Pages
from games.services import coach, demo
from tests.conftest import signed_in
from tests.work import work_of

ADMIN = "/admin/games/round/"
# Next to no work may double by chance. Looking through the longer history would add 900 or more.
SLACK = 50
# Nobody surrenders in this demo, so a filter that looks through the rounds looks through them all.
PATHS = [
    "/",
    "/account/",
    "/daily/",
    "/learn/",
    "/api/course/",
    "/api/score",
    "/api/tables/",
    "/leaderboard/?period=all&board=winnings",
    "/leaderboard/?period=all&board=skill",
    "/leaderboard/?period=week&board=winnings",
    "/leaderboard/?period=week&board=skill",
    "/history/",
    "/history/?outcome=surrender",
    "/history/?outcome=win",
    "/history/?outcome=win&casino=dubai",
    "/history/?outcome=win&until={month_ago}",
    "/api/rounds/?outcome=surrender&casino=las-vegas",
    "/history/rounds.csv?outcome=surrender",
    "/history/rounds.jsonl?outcome=surrender&since={month_ago}",
    "/review/",
    "/review/?casino=las-vegas",
    "/review/?since={month_ago}&tz=Asia/Kathmandu",
    "/review/?until={month_ago}&casino=las-vegas",
    "/review/?shoe=nowhere",
    "/review/?table=nowhere",
    "/learn/mistakes/0/",
    ADMIN + "?outcome=surrender",
    ADMIN + "?outcome=win",
    ADMIN + "?outcome=open",
    ADMIN + "?outcome=open&player=demo_001",
    ADMIN + "?outcome=surrender&player=demo_001",
    ADMIN + "?outcome=surrender&q=demo_001&o=2",
    ADMIN + "?outcome=surrender&casino__id__exact={vegas}",
    ADMIN + "?outcome=surrender&dealt_at__year={month_ago.year}",
]


def work_with(rounds, as_staff):
    list(demo.fill(rounds, players=2, password=None, seed=1))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    as_player = signed_in(Player.objects.get(username="demo_001"))
    month_ago = timezone.localdate() - timedelta(30)
    vegas = Casino.objects.get(slug="las-vegas").pk

    def visit(path):
        client = as_staff if path.startswith(ADMIN) else as_player
        reply = client.get(path.format(month_ago=month_ago, vegas=vegas))
        assert reply.status_code == (404 if "mistakes" in path else 200)
        return reply.getvalue()

    def export_first_rounds(query):
        form = {"action": "export_csv", "select_across": 1, "_selected_action": any_round}
        lines = as_staff.post(ADMIN + query, form | {"index": 0}).streaming_content
        return [next(lines, None) for _ in range(3)]

    Mastery.objects.all().delete()  # More mistakes make more cells due, up to a whole chart.
    any_round = Round.objects.first().pk
    work = {path: work_of(lambda path=path: visit(path)) for path in PATHS}
    for query in ("?outcome=surrender", "?player=demo_001"):
        work[f"export {query}"] = work_of(lambda query=query: export_first_rounds(query))
    work["the coach's chore"] = work_of(coach.catch_up)
    return work


@pytest.mark.soak
def test_ten_times_the_rounds_are_no_more_work(as_staff, monkeypatch):
    # Small enough that the shorter history fills them too.
    monkeypatch.setattr(Pages, "page_size", 5)
    monkeypatch.setattr(RoundAdmin, "list_per_page", 5)
    monkeypatch.setattr(CappedPaginator, "limit", 20)
    monkeypatch.setattr("games.selectors.history.BATCH", 5)
    monkeypatch.setattr("games.selectors.coach.mistakes.COSTLIEST", 2)
    monkeypatch.setattr("games.selectors.coach.mistakes.FEW_ROUNDS", 10)
    # All play is at Las Vegas, because nobody can afford the one other casino.
    Casino.objects.exclude(slug__in=["las-vegas", "dubai"]).delete()
    Casino.objects.filter(slug="dubai").update(min_bet=10**9)
    with transaction.atomic():
        short = work_with(110, as_staff)
        transaction.set_rollback(True)
    long = work_with(1100, as_staff)
    grown = {
        name: (short[name], long[name]) for name in long if long[name] > 1.5 * short[name] + SLACK
    }
    assert not grown, "\n".join(map(str, grown.items()))
