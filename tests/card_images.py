"""Draws the deck API's PNGs from the sprites. Run `make cards`."""

from games.display.card_images import HEIGHT, PICTURES, WIDTH, card_svg
from tests.pictures import blank_page, draw
from tests.server import ROOT

FOLDER = ROOT / "static/cards/png"

if __name__ == "__main__":
    with blank_page() as page:
        for card in PICTURES:
            draw(page, card_svg(card), WIDTH, HEIGHT, FOLDER / f"{card}.png")
