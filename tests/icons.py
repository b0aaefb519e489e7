"""Draws the icons for a home screen from static/icons/icon.svg. Run `make icons`."""

from tests.pictures import blank_page, draw
from tests.server import ROOT

FOLDER = ROOT / "static/icons"
SQUARE = (FOLDER / "icon.svg").read_text()
ROUNDED = SQUARE.replace("<rect ", '<rect rx="22" ')
# Android and iOS cut their own shape out of the square ones.
ICONS = {
    "192.png": (ROUNDED, 192),
    "512.png": (ROUNDED, 512),
    "maskable.png": (SQUARE, 512),
    "apple-touch.png": (SQUARE, 180),
}

if __name__ == "__main__":
    with blank_page() as page:
        for name, (svg, size) in ICONS.items():
            draw(page, svg, size, size, FOLDER / name)
