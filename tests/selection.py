"""Which tests a run holds. PostgreSQL's has those that a database bears on."""

import pytest

from tests.postgres import ON_POSTGRES

# pytest-django lets no test reach its database without the first. Every fixture that gives a real
# server the run's kind of database needs the second, and `cluster` needs the third.
DATABASE_FIXTURES = {"django_db_setup", "new_database", "postgres"}


def pytest_collection_modifyitems(config, items):
    left_out = [item for item in items if not belongs_to_this_run(item)]
    config.hook.pytest_deselected(items=left_out)
    items[:] = filter(belongs_to_this_run, items)


def belongs_to_this_run(item):
    if not ON_POSTGRES:
        return "postgres" not in item.fixturenames
    if "browser" in item.fixturenames:
        return "new_database" in item.fixturenames
    return asks_for_a_database(item)


def asks_for_a_database(item):
    is_marked = item.get_closest_marker("django_db") is not None
    return is_marked or not DATABASE_FIXTURES.isdisjoint(item.fixturenames)


@pytest.fixture(autouse=True)
def _no_database_by_stealth(request):
    """A fixture that is fetched while the test runs is unknown when the tests are chosen."""
    yield
    if not DATABASE_FIXTURES.isdisjoint(request.fixturenames):
        assert asks_for_a_database(request.node), (
            "Name the database's fixture as an argument, or PostgreSQL's run leaves this test out."
        )
