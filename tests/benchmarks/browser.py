"""What a visitor waits for: the start, the first download and each card."""

import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from tests.browser.conftest import find_browser
from tests.server import Server

from . import Figure, percentile
from .frames import add_four_computers, open_table

CLICKS = 100
# Presses what draws a card, and answers when the first frame that shows a new card is drawn.
CLICK = """async () => {
    const usable = (id) => document.querySelector(`#${id}:not([aria-disabled])`);
    const button = usable("decline") ?? usable("hit") ?? usable("deal");
    const shown = () => [...felt.querySelectorAll(".card:not(.waiting)")];
    const lastBeat = Math.max(...shown().map((card) => card.dataset.beat));
    const lastRound = felt.dataset.round;
    const isNew = (card) => felt.dataset.round !== lastRound || card.dataset.beat > lastBeat;
    const start = performance.now();
    button.click();
    if (button.id === "decline") return null;
    do {
        await new Promise(requestAnimationFrame);
        await new Promise((drawn) => setTimeout(drawn));
    } while (!shown().some(isNew));
    return performance.now() - start;
}"""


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


def click_to_card(page, scene):
    times = []
    while len(times) < CLICKS:
        page.wait_for_selector("main:not([aria-busy])")
        if taken := page.evaluate(CLICK):
            times.append(taken)
    return Figure(f"Click to the new card {scene}, p95", percentile(times, 0.95), "ms", 100)


def run():
    as_installed = {"PYTHONDONTWRITEBYTECODE": ""}  # Or each start would compile Django again.
    with tempfile.TemporaryDirectory() as folder, Server(folder, **as_installed) as site:
        site.call("/")
        starts = [seconds_to_first_page(site) for _ in range(5)]
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(playwright))
            page = browser.new_page(base_url=site.url)
            sent = first_visit(page)
            clicks = [click_to_card(page, "alone")]
            open_table(page)
            add_four_computers(page)
            clicks.append(click_to_card(page, "with four computers"))
    yield from clicks
    yield Figure("First visit: the lobby, a table and a deal", sent / 1000, "KB", 150)
    yield Figure("Start to first page, median of 5", statistics.median(starts), "s", 2)
