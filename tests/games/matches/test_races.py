"""Requests that come together, and a server that dies in the middle of a match."""

import http.client
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from games.models import Match
from games.selectors.audit import audit
from games.services.matches import daily, ending, entering, hosting
from games.services.table import play
from tests.factories import PlayerFactory
from tests.matches import duplicate_match, game_at, table_match, table_of
from tests.postgres import ON_POSTGRES
from tests.server import Bot, Server, eventually, next_move
from tests.threads import at_once


def test_the_daily_is_made_once_and_entered_once(transactional_db, ada):
    (match_id,) = set(at_once([daily.todays_daily] * 4))
    at_once([partial(entering.join, match_id, ada)] * 4)
    assert Match.objects.get().entrants.count() == 1


def test_the_last_seat_the_start_and_the_rematch_each_go_once(transactional_db, ada):
    match = hosting.open_table_match(ada, game_at(), computers=3)
    joins = [partial(entering.join, match.pk, each) for each in PlayerFactory.create_batch(3)]
    assert at_once(joins).count("table_full") == 2
    at_once([partial(hosting.start, match.pk, ada)] * 3)
    assert match.tables.count() == 1
    at_once([partial(ending.finish, match.pk, ada)] * 3)
    assert len(set(at_once([partial(hosting.rematch, match.pk, ada)] * 3))) == 1
    assert audit() == []


@pytest.mark.parametrize("make", [duplicate_match, table_match])
def test_no_deal_slips_in_after_the_end(transactional_db, ada, make):
    players = [ada, *PlayerFactory.create_batch(3)]
    match = make(*players)
    bets = [partial(play.bet, table_of(match, each).pk, each, 5000) for each in players]
    at_once([*bets, *bets, partial(ending.finish, match.pk, ada)])
    assert ending.current_match(match.pk, None).state == "finished"
    assert audit() == []


def play_until_over(site, bot, table_id, stop):
    """Sends every move twice, through any outage. Returns the chips that are left."""
    path = f"/api/tables/{table_id}/"
    while not stop.is_set():
        try:
            table = site.call(path, token=bot.token)[1]
            if table["match"]["over"]:
                return table["you"]["balance"]
            if table["you"]["legal"]:
                command, body = next_move(table)
                site.call(f"{path}{command}/", body, bot.token)
                assert site.call(f"{path}{command}/", body, bot.token)[0] == 409
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(0.02)
    return None


@pytest.mark.soak
@pytest.mark.parametrize("options", [{"format": "duplicate"}, {"format": "table", "computers": 1}])
def test_repeats_and_a_kill_leave_right_standings(tmp_path, database, options):
    workers = ["--workers", "2"] if ON_POSTGRES else []
    site = Server(tmp_path, BLACKJACK_THROTTLE="off", **database).start(*workers)
    stop = threading.Event()
    pool = ThreadPoolExecutor(3)
    try:
        bots = [Bot(site) for _ in range(3)]
        host = bots[0].token
        body = options | {"casino": "las-vegas", "rounds": 8}
        path = f"/api/matches/{site.call('/api/matches/', body, host)[1]['id']}/"
        for bot in bots:
            site.call(f"{path}join/", {}, bot.token)
        site.call(f"{path}start/", {}, host)
        tables = [site.call(path, token=bot.token)[1]["you"]["table"] for bot in bots]
        balances = pool.map(partial(play_until_over, site, stop=stop), bots, tables, timeout=90)
        eventually(lambda: site.call(path)[1]["standings"][0]["rounds"] >= 2)
        site.stop(signal.SIGKILL)
        site.start(*workers)
        stacks = {bot.name: balance for bot, balance in zip(bots, balances, strict=True)}
        match = site.call(f"{path}finish/", {}, host)[1]
    finally:
        stop.set()
        pool.shutdown()
        site.stop()
    rows = [each for each in match["standings"] if each["bot"]]
    assert {each["name"]: match["chips"] + each["net"] for each in rows} == stacks
    assert (match["state"], {each["rounds"] for each in rows}) == ("finished", {8})
    assert site.run("audit").returncode == 0
    assert "Traceback" not in site.log.read_text()
