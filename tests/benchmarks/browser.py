"""What a visitor waits for: the start, the first download and each card."""

import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.browser.conftest import find_browser
from tests.server import Server

from . import Figure, percentile

CLICKS = 200
# Presses what draws a card, and answers when the frame that holds the new card is drawn.
CLICK = """() => new Promise((done) => {
    const usable = (id) => document.querySelector(`#${id}:not([aria-disabled])`);
    const button = usable("decline") ?? usable("hit") ?? usable("deal");
    const start = performance.now();
    document.addEventListener("table:laid", () => requestAnimationFrame(() => setTimeout(() =>
        done(button.id === "decline" ? null : performance.now() - start))), { once: true });
    button.click();
})"""


def seconds_to_first_page(site):
    site.stop()
    start = time.perf_counter()
    assert site.start().call("/")[0] == 200
    return time.perf_counter() - start


def first_visit(page):
    """From the lobby to dealt cards, with an empty cache, headers included."""
    sizes, network = [], page.context.new_cdp_session(page)
    network.send("Network.enable")
    # A page that comes through the service worker would count as no bytes, as the worker does.
    network.send("Network.setBypassServiceWorker", {"bypass": True})
    sizes.append(len(page.request.get("/service-worker.js").body()))
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.goto("/")
    page.get_by_role("button", name="Play Single Deck").click()
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#felt .card")
    page.wait_for_load_state("networkidle")
    # Going round the worker also goes round the browser's memory, so each card would be read again.
    network.send("Network.setBypassServiceWorker", {"bypass": False})
    return sum(sizes)


def waits(page):
    page.evaluate("localStorage.setItem('blackjack.pace', '\"instant\"')")
    for _ in range(CLICKS):
        page.wait_for_selector("main:not([aria-busy])")
        yield page.evaluate(CLICK)


def run():
    as_installed = {"PYTHONDONTWRITEBYTECODE": ""}  # Or each start would compile Django again.
    with tempfile.TemporaryDirectory() as folder, Server(folder, **as_installed) as site:
        site.call("/")
        starts = [seconds_to_first_page(site) for _ in range(5)]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(playwright))
            page = browser.new_page(base_url=site.url)
            sent, times = first_visit(page), [each for each in waits(page) if each]
    yield Figure("Click to the new card, p95", percentile(times, 0.95), "ms", 100)
    yield Figure("First visit: the lobby, a table and a deal", sent / 1000, "KB", 150)
    yield Figure("Start to first page, median of 5", statistics.median(starts), "s", 2)
