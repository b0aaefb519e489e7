"""Turns SVG into PNG with the tests' browser, for the pictures that are kept in the repository."""

import hashlib
import io
import os
from contextlib import contextmanager

from PIL import Image, PngImagePlugin

from tests.browser.conftest import NO_BROWSER, find_browser


def fingerprint(svg):
    """Kept in the PNG, so that a test can tell without a browser that its source has moved on."""
    return hashlib.sha256(svg.encode()).hexdigest()


@contextmanager
def blank_page():
    from playwright.sync_api import sync_playwright

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with sync_playwright() as playwright:
        if (found := find_browser(playwright)) is None:
            raise SystemExit(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=found).new_page()


def draw(page, svg, width, height, path):
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f'<body style="margin: 0; overflow: hidden">{svg}')
    image = Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA")
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", fingerprint(svg))
    image.quantize(128).save(path, optimize=True, pnginfo=notes)
