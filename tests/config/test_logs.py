import io
import logging
import re
import signal
import socket

import pytest
from django.db import OperationalError

from config import logs
from tests.server import Server, eventually


@pytest.fixture
def log():
    """A logger of its own, whose `written()` gives the lines so far."""
    stream = io.StringIO()
    logger = logging.Logger("test")
    logger.addHandler(logs.Console(stream))
    logger.handlers[0].addFilter(logs.BriefOutages())
    logger.written = lambda: stream.getvalue().splitlines()
    yield logger
    logger.handlers[0].close()


def test_a_line_repeated_with_other_details_is_counted_and_later_shown_again(log, monkeypatch):
    def fail(path):
        log.error("Unavailable: %s", path, exc_info=OperationalError("disk\nfull"))

    monkeypatch.setattr(logs, "PERIOD_SECONDS", 1)
    for number in range(100):
        fail(f"/{number}")
    eventually(lambda: len(log.written()) > 5)
    fail("/later")
    assert log.written() == [
        *(f"Unavailable: /{number}: disk full" for number in range(5)),
        "Left out 95 more like this: Unavailable: /99: disk full",
        "Unavailable: /later: disk full",
    ]


def test_a_flood_of_one_failure_does_not_hide_another(log):
    def common():
        return 1 / 0

    def rare():
        return 2 / 0

    for work in [common] * 20 + [rare]:
        try:
            work()
        except ZeroDivisionError:
            log.exception("Internal Server Error")
    assert log.written().count("Internal Server Error") == 6


def test_every_library_logs_through_the_bound(monkeypatch):
    (console,) = [each for each in logging.root.handlers if isinstance(each, logs.Console)]
    for name in ("django.request", "uvicorn.error", "asyncio", "games.live", "psycopg"):
        monkeypatch.setattr(console, "stream", io.StringIO())
        for _ in range(20):
            logging.getLogger(name).error("Again")
        console.report_left_out()
        assert console.stream.getvalue() == "Again\n" * 5 + "Left out 15 more like this: Again\n"


def test_a_server_says_what_it_left_out_before_it_stops(tmp_path):
    with Server(tmp_path) as site:
        for _ in range(50):
            site.call("/", headers={"Host": "cards.example"})
            with socket.create_connection(("127.0.0.1", site.port)) as client:
                client.sendall(b"nonsense\r\n\r\n")
                client.recv(100)
        site.stop(signal.SIGTERM)
    log = site.log.read_text()
    assert log.count("Invalid HTTP request") == 6
    assert re.findall(r"Left out (\d+) more", log) == ["45", "45"]
