import asyncio
import time

import pytest

from config.traffic import costs
from games.services import limits

from .site import ADA, BOB, STRANGER, until

CLASS = 30


@pytest.mark.parametrize(
    ("method", "path", "cost"),
    [
        ("POST", "/api/tables/k3Vq9xT2mA7d/act", costs.MOVES),
        ("POST", "/tables/k3Vq9xT2mA7d/bet/", costs.MOVES),
        ("GET", "/tables/k3Vq9xT2mA7d/", costs.PAGES),
        ("GET", "/api/tables/k3Vq9xT2mA7d/", costs.PAGES),
        ("GET", "/api/tables", costs.REPORTS),
        ("GET", "/api/schema/", costs.REPORTS),
        ("HEAD", "/history/rounds.jsonl", costs.EXPORTS),
        ("GET", "/learn/edge/", costs.ADVICE),
        ("GET", "/my-game/european/", costs.ADVICE),
        ("GET", "/host/european/", costs.ADVICE),
        ("POST", "/my-game/european/", costs.PAGES),
        ("POST", "/admin/login/", costs.PASSWORDS),
        ("GET", "/account/sign-in/", costs.PAGES),
        ("BREW", "/a/route/of/the/future/", costs.PAGES),
        ("GET", "/matches/abc/", costs.PAGES),
        ("GET", "/matches/abc/board/", costs.REPORTS),
        ("GET", "/matches/abc/rounds.csv", costs.EXPORTS),
        ("POST", "/matches/abc/finish/", costs.REPORTS),
    ],
)
def test_each_route_has_its_cost(method, path, cost):
    assert costs.cost_of(method, path) is cost


async def test_callers_take_turns_however_many_each_has_sent(site):
    site.get(ADA, "/learn/edge/?hold")
    flood = [site.get(ADA, "/learn/edge/?ada") for _ in range(20)]
    other = site.get(BOB, "/learn/edge/?bob")
    await until(lambda: site.started)
    site.release()
    assert {await call.status() for call in (other, *flood)} == {200}
    assert site.started[:3] == ["hold", "bob", "ada"]


async def test_a_page_does_not_wait_behind_its_own_addresss_flood_of_another(site):
    site.get(STRANGER, "/tables/x/?hold")
    flood = [site.get(STRANGER, "/tables/x/?table") for _ in range(20)]
    lobby = site.get(STRANGER, "/?lobby")
    await until(lambda: site.started)
    site.release()
    assert {await call.status() for call in (lobby, *flood)} == {200}
    assert site.started[:2] == ["hold", "lobby"]


async def test_one_caller_never_has_all_of_several_threads(site):
    for _ in range(10):
        site.get(ADA, "/?hold")
    assert await site.get(BOB, "/").status() == 200


async def test_no_other_request_shares_a_thread_with_a_players_moves(site):
    for method in ("GET", "POST"):
        for path in ("/api/tables/", "/tables/x/", "/tables/x/act/", "/api/advice/", "/account/"):
            for _ in range(5):
                site.get(STRANGER, f"{path}?hold", method)
    assert await site.post(ADA, "/tables/x/act/").status() == 200


@pytest.mark.parametrize("path", ["/api/tables/", "/review/", "/api/deck/new/"])
async def test_a_caller_past_the_bound_is_refused_at_once_and_others_are_not(site, path):
    held = [
        site.get(STRANGER, f"{path}?hold") for _ in range(costs.cost_of("GET", path).max_per_caller)
    ]
    refused = site.get(STRANGER, path)
    assert (await refused.status(), refused.headers["retry-after"]) == (429, "2")
    assert b"at once. Try again in 2 s." in refused.body
    if path == "/api/tables/":
        assert refused.json["error"] == "throttled"
    if path == "/api/deck/new/":
        assert refused.json["success"] is False
        assert refused.headers["access-control-allow-origin"] == "*"
    assert await site.get(BOB, path).status() == 200

    site.release()
    assert {await call.status() for call in held} == {200}
    assert await site.get(STRANGER, path).status() == 200


@pytest.mark.parametrize(
    "cost", [costs.PAGES, costs.REPORTS, costs.ADVICE, costs.PASSWORDS, costs.BOOKS]
)
def test_a_class_fits_within_an_addresss_bound(cost):
    assert cost.max_per_caller > CLASS


async def test_a_caller_whose_queue_is_slow_is_refused_rather_than_kept_waiting(site):
    for _ in range(2):
        site.get(ADA, "/learn/edge/?hold")
    await asyncio.sleep(costs.ADVICE.max_wait_seconds + 0.1)
    assert await site.get(ADA, "/learn/edge/").status() == 429


async def test_processor_time_is_charged_to_its_caller_for_that_kind_of_request(site, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "work", limits.Limit("costly requests", 10, 3600))

    def work():
        enough = time.thread_time() + 0.02
        while time.thread_time() < enough:
            pass
        return [b"ok"]

    site.views["work"] = work
    assert await site.get(ADA, "/review/?work").status() == 200
    calls = [site.get(ADA, "/review/"), site.get(BOB, "/review/"), site.post(ADA, "/tables/x/act/")]
    assert [await call.status() for call in calls] == [429, 200, 200]


async def test_without_the_throttle_only_the_sites_own_bound_is_left(site, settings):
    settings.THROTTLE = False
    path = "/history/rounds.csv"
    held = [site.get(ADA, f"{path}?hold") for _ in range(costs.EXPORTS.max_total)]
    refused = site.get(BOB, path)
    assert (await refused.status(), refused.headers["retry-after"]) == (503, "2")
    site.release()
    assert {await call.status() for call in held} == {200}
