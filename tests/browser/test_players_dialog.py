"""The host runs the table from the Players dialog."""

import pytest
from playwright.sync_api import expect

from games.services.table import seating
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory

from .pages import ALL_SIZES

LONG_NAME = "W" * 20
SIDEWAYS = pytest.param({"width": 740, "height": 360}, id="sideways", marks=pytest.mark.soak)


@pytest.fixture
def shared(transactional_db, ada):
    table = TableFactory(player=ada, seats=5, computers=1)
    seating.join(table.pk, PlayerFactory(username=LONG_NAME))
    return table


@pytest.mark.parametrize("screen", [*ALL_SIZES, SIDEWAYS])
def test_the_dialog_stays_open_through_each_change(visit, shared, ada, screen):
    host = visit(screen)
    host.share_session(signed_in(ada))
    host.page.goto(shared.get_absolute_url())
    host.follow("Players")
    host.press("Add computer to seat 4")
    expect(host.button("Remove the computer in seat 4")).to_be_focused()
    host.page.locator("#dialog summary").click()
    host.check_page("players")
    name = host.page.locator("#dialog bdi", has_text=LONG_NAME).bounding_box()
    assert name["x"] + name["width"] <= host.box("#dialog summary")["x"]
    host.press(f"Yes, remove {LONG_NAME}")
    expect(host.button("Add computer to seat 3")).to_be_visible()
    expect(host.page.locator("#felt")).not_to_contain_text(LONG_NAME)
    host.page.get_by_label("Nobody").check()
    expect(host.page.locator("#entry-locked[checked]")).to_be_in_viewport()
    shared.refresh_from_db()
    assert shared.entry == "locked"
    host.page.locator("#dialog").get_by_role("link", name="Nickname").click()
    expect(host.button("Save")).to_be_visible()
    assert host.box("#dialog [name=nickname]")["y"] < host.button("Save").bounding_box()["y"]


def test_it_is_a_page_without_javascript(visit, shared, ada):
    host = visit(java_script_enabled=False)
    host.share_session(signed_in(ada))
    host.page.goto(f"{shared.get_absolute_url()}players/")
    host.press("Remove the computer in seat 2")
    host.page.get_by_label("Registered players only").check()
    host.press("Save")
    shared.refresh_from_db()
    assert (shared.entry, shared.seats.count()) == ("registered", 2)
