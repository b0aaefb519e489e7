import itertools

import pytest

from config.traffic.replies import PIECE_BYTES

from .site import ADA, BOB, until

EXPORT = "/history/rounds.csv"


def endless(made):
    for number in itertools.count():
        made.append(number)
        yield b"%1000d" % number


async def test_a_short_reply_goes_in_one_piece(site):
    site.views["two"] = lambda: [b"ping", b" pong"]
    call = site.get(ADA, "/?two")
    await call.status()
    assert call.messages == [
        {"type": "http.response.start", "status": 200, "headers": [(b"set-cookie", b"a=b")]},
        {"type": "http.response.body", "body": b"ping pong"},
    ]
    assert site.bodies["two"].closed


async def test_a_long_stream_is_sent_as_it_is_made(site):
    held = []

    def chunks():
        for number in range(1000):
            held.append(1000 * number - len(call.body))
            yield b"%1000d" % number

    site.views["long"] = chunks
    call = site.get(ADA, f"{EXPORT}?long")
    await call.status()
    assert max(held) < 2 * PIECE_BYTES
    assert list(map(int, call.body.split())) == list(range(1000))
    assert [each.get("more_body") for each in call.messages[-2:]] == [True, None]


async def test_a_stream_that_breaks_does_not_pass_for_whole(site):
    def chunks():
        yield from [bytes(PIECE_BYTES)] * 3
        raise OSError("The database has gone.")

    site.views["broken"] = chunks
    call = site.get(ADA, f"{EXPORT}?broken")
    with pytest.raises(OSError, match="has gone"):
        await call.status()
    assert {each.get("more_body") for each in call.messages[1:]} == {True}
    assert site.bodies["broken"].closed


async def test_a_download_that_nobody_reads_holds_no_thread_and_ends_with_its_client(site):
    made = []
    site.views["endless"] = lambda: endless(made)
    stuck = site.get(ADA, f"{EXPORT}?endless", reads=False)
    await until(lambda: stuck.body)
    assert await site.get(BOB, EXPORT).status() == 200

    stuck.hung_up.set()
    await stuck.status()
    assert 1000 * len(made) < 2 * PIECE_BYTES
    assert site.bodies["endless"].closed


async def test_head_makes_no_part_of_a_download(site):
    made = []
    site.views["endless"] = lambda: endless(made)
    assert await site.get(ADA, f"{EXPORT}?endless", "HEAD").status() == 200
    assert (made, site.bodies["endless"].closed) == ([], True)


@pytest.mark.parametrize(
    ("method", "path", "runs"),
    [
        ("GET", "/review/", False),
        ("POST", "/api/advice/", False),
        ("POST", "/account/sign-up/", True),
        ("POST", "/tables/x/act/", True),
    ],
)
async def test_only_a_change_still_runs_once_its_client_has_gone(site, method, path, runs):
    for _ in range(4):
        site.get(ADA, f"{path}?hold", method)
    late = site.get(ADA, f"{path}?late", method)
    late.hung_up.set()
    await until(lambda: site.started)
    site.release()
    await late.status()
    assert ("late" in site.started) == runs
