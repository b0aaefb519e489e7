import os
import shutil
from pathlib import Path

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.servers.basehttp import WSGIRequestHandler

from .pages import DESKTOP, SIZES, Visitor

NO_BROWSER = (
    "No browser found. Install Chromium (`apt install chromium-headless-shell`, "
    "or `uv run playwright install chromium`), or set CHROMIUM to its path."
)
# The headless shell has no window to draw, and opens a page for a third of the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# A page lives too briefly to repay an emulated graphics card or the optimising compilers.
OPTIONS = ["--disable-gpu", "--js-flags=--no-turbofan --no-maglev"]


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
        browser = playwright.chromium.launch(executable_path=found, args=OPTIONS)
        yield browser
        browser.close()


@pytest.fixture
def open_browser(browser):
    """Opens a browser of its own for each visitor, and fails the test on any script error."""
    visitors = []

    def open_(base_url, size=DESKTOP, **options):
        options = {"reduced_motion": "reduce", "viewport": size, "base_url": base_url} | options
        # Playwright cannot hold up or answer a request that goes through a service worker.
        options.setdefault("service_workers", "block")
        visitors.append(Visitor(browser.new_context(**options).new_page()))
        return visitors[-1]

    yield open_
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def brisk_server(live_server, monkeypatch):
    """Like the real server, it sends a reply at once and lets a browser keep static files."""
    serve = StaticFilesHandler.serve

    def serve_to_keep(handler, request):
        reply = serve(handler, request)
        reply["Cache-Control"] = "max-age=3600"
        return reply

    monkeypatch.setattr(StaticFilesHandler, "serve", serve_to_keep)
    monkeypatch.setattr(WSGIRequestHandler, "disable_nagle_algorithm", True)
    return live_server


@pytest.fixture
def visit(brisk_server, transactional_db, open_browser):
    return lambda *args, **options: open_browser(brisk_server.url, *args, **options)


@pytest.fixture(params=SIZES)
def size(request):
    return request.param
