import os
import shutil
from pathlib import Path

import pytest

from .pages import DESKTOP, PHONE, Visitor

NO_BROWSER = (
    "No browser found. Install Chromium (`apt install chromium`, or "
    "`uv run playwright install chromium`), or set CHROMIUM to its path."
)
NAMES = ("chromium", "chromium-browser", "google-chrome")


def find_browser(playwright):
    chosen = os.environ.get("CHROMIUM")
    paths = [chosen] if chosen else [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop on this thread, which Django mistakes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        if (found := find_browser(playwright)) is None:
            pytest.skip(NO_BROWSER)
        browser = playwright.chromium.launch(executable_path=found)
        yield browser
        browser.close()


@pytest.fixture
def open_browser(browser):
    """Opens a browser of its own for each visitor, and fails the test on any script error."""
    visitors = []

    def open_(base_url, size=DESKTOP, **options):
        options = {"reduced_motion": "reduce", "viewport": size, "base_url": base_url} | options
        visitors.append(Visitor(browser.new_context(**options).new_page()))
        return visitors[-1]

    yield open_
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def visit(live_server, transactional_db, open_browser):
    return lambda *args, **options: open_browser(live_server.url, *args, **options)


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def size(request):
    return request.param
