import gc
import os
import secrets
import signal
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psycopg
import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from hypothesis import settings

from games.services import limits
from games.services.table import clock
from games.services.tokens import make_token
from tests.clock import Clock
from tests.factories import PlayerFactory, TableFactory
from tests.head_start import HeadStart
from tests.postgres import ON_POSTGRES, Cluster
from tests.server import Server
from tests.stacked import Stacker

pytest_plugins = ["tests.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


def pytest_configure():
    """A shell's background job ignores Ctrl-C. The servers that tests stop with it must not."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, because tests often wait for a browser or a server."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """Most of what is loaded by now lives for the whole run, so collections are made rarer."""
    gc.set_threshold(10_000)


@pytest.fixture
def postgres():
    """Marks a test of what only PostgreSQL does."""


@pytest.fixture
def cluster(postgres):
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def new_database():
    """Opens a block with what `database` gives, for a fixture that outlasts one test."""
    return empty_database


@pytest.fixture
def database(new_database):
    """The environment that puts a real server on a new database of the kind the suite runs on."""
    with new_database() as environment:
        yield environment


@contextmanager
def empty_database():
    if not ON_POSTGRES:
        yield {}
        return
    url = os.environ["DATABASE_URL"]
    name = f"test_{secrets.token_hex(8)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session", autouse=True)
def _head_start():
    Server.head_start = HeadStart(Path(os.environ["TEST_RUN_FOLDER"]), empty_database)


@pytest.fixture
def server_clock(tmp_path):
    return Clock(tmp_path)


def create_casinos():
    import_module("games.migrations.0002_casinos").create_casinos(apps, None)
    real_world = import_module("games.migrations.0017_real_world_casinos")
    real_world.create_casinos(apps, SimpleNamespace(connection=connection))


@pytest.fixture(autouse=True)
def _fresh_site(request):
    """A test that commits empties the database afterwards, the casinos included."""
    limits._refilled_at.clear()
    for fixture in ("transactional_db", "db"):
        if fixture in request.fixturenames:
            request.getfixturevalue(fixture)
            create_casinos()
            break


@pytest.fixture(autouse=True)
def _outside_a_server(monkeypatch):
    """After one test's tick, every later test would seem to run while the site was down."""
    monkeypatch.setattr(clock, "_up_until", clock.ALWAYS)


@pytest.fixture
def stack(monkeypatch):
    stacker = Stacker()
    monkeypatch.setattr("games.engine.shuffle.shuffled", stacker.shuffled)
    return stacker


@pytest.fixture
def ada(db):
    """The owner of `table` and `classic`."""
    return PlayerFactory(username="ada")


@pytest.fixture
def bob(db):
    """Another player."""
    return PlayerFactory(username="bob")


@pytest.fixture
def staff(db):
    return PlayerFactory(username="boss", is_staff=True, is_superuser=True)


@pytest.fixture
def table(ada):
    return TableFactory(player=ada, casino="las-vegas")


@pytest.fixture
def classic(ada):
    return TableFactory(player=ada, casino="classic")


def signed_in(player, **options):
    client = Client(**options)
    client.force_login(player, "games.views.sessions.ModelBackend")
    return client


def with_token(player):
    headers = {"Authorization": f"Token {make_token(player, str(player.tokens.count()))}"}
    return Client(enforce_csrf_checks=True, headers=headers)


@pytest.fixture
def as_ada(ada):
    return signed_in(ada)


@pytest.fixture
def as_bob(bob):
    return signed_in(bob)


@pytest.fixture
def as_staff(staff):
    return signed_in(staff)
