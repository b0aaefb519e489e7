"""Draws the deck API's PNGs from the sprite. Run `uv run python -m tests.card_images`."""

import hashlib
import io
import os

from PIL import Image, PngImagePlugin

from games.engine.cards import DECK
from games.selectors.card_images import HEIGHT, WIDTH, card_svg
from tests.browser.conftest import NO_BROWSER, find_browser
from tests.server import ROOT

FOLDER = ROOT / "static/cards/png"


def fingerprint(card):
    """Kept in the PNG, so that a test can tell without a browser that the sprite has moved on."""
    return hashlib.sha256(card_svg(card).encode()).hexdigest()


def draw(page, card):
    page.set_content(f'<body style="margin: 0; overflow: hidden">{card_svg(card)}')
    image = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", fingerprint(card))
    image.quantize(128).save(FOLDER / f"{card}.png", optimize=True, pnginfo=notes)


def main():
    from playwright.sync_api import sync_playwright

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with sync_playwright() as playwright:
        if (found := find_browser(playwright)) is None:
            raise SystemExit(NO_BROWSER)
        browser = playwright.chromium.launch(executable_path=found)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for card in DECK:
            draw(page, card)


if __name__ == "__main__":
    main()
