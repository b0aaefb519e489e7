import os
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from hypothesis import settings

from games.services import limits
from games.services.tokens import make_token
from tests.factories import PlayerFactory, TableFactory
from tests.postgres import Cluster
from tests.stacked import Stacker

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


ON_POSTGRES = os.environ.get("DATABASE_URL", "").startswith("postgres")


def pytest_collection_modifyitems(items):
    """A test that takes `cluster` belongs to the suite's run on PostgreSQL."""
    items[:] = [item for item in items if ON_POSTGRES or "cluster" not in item.fixturenames]


@pytest.fixture
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture
def database(request):
    """The environment that puts a real server on a new database of the kind the suite runs on."""
    return {"DATABASE_URL": request.getfixturevalue("cluster").url} if ON_POSTGRES else {}


def create_casinos():
    import_module("games.migrations.0002_casinos").create_casinos(apps, None)


@pytest.fixture(autouse=True)
def _fresh_site(request):
    """A test that commits empties the database afterwards, the casinos included."""
    limits._paid_off_at.clear()
    for fixture in ("transactional_db", "db"):
        if fixture in request.fixturenames:
            request.getfixturevalue(fixture)
            create_casinos()
            break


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
