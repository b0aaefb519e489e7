import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from games.models import Player
from tests.factories import TableFactory

from .pages import DESKTOP, PHONE, SMALL_PHONE

SIDEWAYS = {"width": 740, "height": 360}
SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"


@pytest.fixture
def path(transactional_db):
    return TableFactory(seats=3).get_absolute_url()


def open_dialog(you, address):
    you.page.evaluate("(address) => htmx.ajax('GET', address, '#dialog')", address)
    expect(you.page.locator("#dialog")).to_be_visible()


def test_the_invitation_can_be_scanned_copied_and_shared_at_every_size(visit, path):
    you = visit(permissions=["clipboard-read", "clipboard-write"])
    you.page.goto(f"{path}invite/")
    expect(you.button("Copy")).to_be_visible()
    expect(you.button("Share")).to_be_hidden()

    you.page.add_init_script(SHARE_SHEET)
    you.page.goto(path)
    link = you.page.url
    open_dialog(you, f"{path}invite/")
    for size in (DESKTOP, PHONE, SMALL_PHONE, SIDEWAYS):
        you.page.set_viewport_size(size)
        screen = Image.open(io.BytesIO(you.page.screenshot()))
        assert [code.text for code in zxingcpp.read_barcodes(screen)] == [link]
        expect(you.button("Share")).to_be_in_viewport(ratio=1)
    you.check_page("invitation")

    you.press("Share", "Copy")
    expect(you.button("Copied")).to_be_visible()
    assert you.page.evaluate("shared.url") == link
    assert you.page.evaluate("navigator.clipboard.readText()") == link


def test_the_nickname_dialog_stays_for_a_refusal_and_closes_when_saved(visit, path):
    you = visit(SMALL_PHONE)
    you.page.goto(path)
    you.press("Take a seat")
    open_dialog(you, f"{path}nickname/")
    you.fill(nickname="Dea1er")
    you.press("Save")
    you.sees("could be taken for the dealer’s", "#dialog")
    expect(you.page.locator("#dialog [name=nickname]")).to_be_focused()
    you.check_page("nickname")
    you.fill(nickname="Zoë 🎲")
    you.press("Save")
    expect(you.page.locator("#dialog")).to_be_hidden()
    assert Player.objects.get(is_guest=True).nickname == "Zoë 🎲"
