from base64 import b64encode

import pytest

from games.pagination import Pages
from tests.factories import TableFactory, play_round

PAGED = ["/history/", "/history/?outcome=blackjack", "/api/rounds/", "/api/tables/"]
FORGED = [
    "p=2026-01-01 00:00%2B23:59",
    "p=2026-01-01 00:00-16:00&r=1",
    "p=0001-01-01 00:00%2B15:00",
    "p=9999-12-31 23:59-15:00",
    "p=2026-01-01 00:00",
    "p=2026-01-01",
    "p=2026-02-30 00:00%2B00:00",
    "p=2026-01%00-01 00:00%2B00:00",
    "p=%ff",
    "p=",
    "r=x",
    "o=-1",
    "o=1001",
    f"o={'9' * 30}",
]


def get(client, path, cursor):
    joint = "&" if "?" in path else "?"
    encoded = b64encode(cursor.encode()).decode().replace("+", "%2B")
    return client.get(f"{path}{joint}cursor={encoded}")


@pytest.mark.parametrize("path", PAGED)
def test_a_cursor_that_the_site_did_not_write_is_not_found(as_ada, path):
    statuses = {cursor: get(as_ada, path, cursor).status_code for cursor in FORGED}
    assert statuses == dict.fromkeys(FORGED, 404)


@pytest.mark.parametrize("path", PAGED)
def test_the_first_and_the_last_moment_make_ordinary_pages(as_ada, path):
    for moment in ("0001-01-01 00:00:00", "9999-12-31 23:59:59.999999"):
        assert get(as_ada, path, f"p={moment}%2B00:00&o=1000").status_code == 200


@pytest.mark.parametrize("path", ["/api/rounds/", "/api/rounds/?outcome=blackjack", "/api/tables/"])
def test_its_own_cursors_lead_through_rows_of_the_same_moment(
    as_ada, ada, stack, path, monkeypatch, time_machine
):
    monkeypatch.setattr(Pages, "page_size", 1)
    stack(*["AS 9H KD 7C"] * 3)
    time_machine.move_to("2026-01-01 12:00Z", tick=False)
    for _ in range(3):
        play_round(TableFactory(player=ada, seats=2), ada)
    as_ada.force_login(ada, "games.views.sessions.ModelBackend")
    seen = []
    while path:
        page = as_ada.get(path).json()
        seen += [row["id"] for row in page["results"]]
        path = page["next"]
    assert len(set(seen)) == len(seen) == 3
