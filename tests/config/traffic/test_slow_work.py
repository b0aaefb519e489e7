import threading
import time

from config.traffic import costs
from games import pacing

from .site import ADA, BOB, until


class Books:
    """Views that each need some slow work first, which goes on until it is let finish."""

    def __init__(self, site):
        self.begun, self.stopped, self.ready = [], [], set()
        self.may_finish = threading.Event()
        for name in "abcdef":
            site.views[name] = lambda name=name: self.view(name)

    def view(self, name):
        if name not in self.ready:
            pacing.postpone_for(name, lambda: self.compute(name))
            self.compute(name)
        return [name.encode()]

    def compute(self, name):
        self.begun.append(name)
        give_up = time.monotonic() + 30
        try:
            while not self.may_finish.wait(0.002):
                assert time.monotonic() < give_up
                pacing.give_way()
        except pacing.Abandoned:
            self.stopped.append(name)
            raise
        self.ready.add(name)


async def test_the_same_work_is_done_once_and_holds_up_no_other_request(site):
    books = Books(site)
    calls = [site.get(caller, "/learn/edge/?a") for caller in (ADA, BOB) * 5]
    await until(lambda: len(site.started) == 10 and books.begun)
    assert await site.get(ADA, "/learn/edge/").status() == 200

    calls[0].hung_up.set()
    await calls[0].status()
    books.may_finish.set()
    assert {(await call.status(), call.body) for call in calls[1:]} == {(200, b"a")}
    assert books.begun == ["a"]


async def test_work_stops_when_its_last_client_has_gone(site):
    books = Books(site)
    calls = [site.get(ADA, f"/learn/edge/?{name}") for name in "ab"]
    await until(lambda: len(site.started) == 2 and books.begun)
    for call in reversed(calls):
        call.hung_up.set()
        assert await call.status() is None
    await until(lambda: books.stopped)

    books.may_finish.set()
    assert await site.get(ADA, "/learn/edge/?c").status() == 200
    assert (books.begun, books.stopped) == (["a", "c"], ["a"])


async def test_a_program_may_wait_for_only_a_few_new_things(site):
    books = Books(site)
    names = "abcdef"[: costs.BOOKS_BY_API.max_per_caller + 1]
    *held, refused = (site.get(ADA, f"/api/advice/?{name}") for name in names)
    assert await refused.status() == 429
    other = site.get(ADA, "/learn/edge/?f")
    await until(lambda: "f" in site.started)
    books.may_finish.set()
    assert {await call.status() for call in (*held, other)} == {200}


async def test_a_request_that_changes_something_is_never_run_twice(site):
    Books(site).may_finish.set()
    assert await site.post(ADA, "/host/x/?a").status() == 200
    assert site.started == ["a"]


async def test_a_move_that_needs_a_book_leaves_the_moves_their_thread(site):
    books = Books(site)

    def move_with_computers():
        if "a" not in books.ready:
            pacing.postpone_undone_command("a", lambda: books.compute("a"))
        return [b"dealt"]

    site.views["deal"] = move_with_computers
    waiting = site.post(ADA, "/tables/x/bet/?deal")
    await until(lambda: books.begun)
    assert await site.post(BOB, "/tables/y/bet/").status() == 200

    waiting.hung_up.set()  # A move is played even so.
    books.may_finish.set()
    assert (await waiting.status(), waiting.body) == (200, b"dealt")
    assert (books.begun, books.stopped) == (["a"], [])
