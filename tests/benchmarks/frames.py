"""How smoothly a full table deals and pays, on a processor four times slower than this one."""

import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.conftest import find_browser
from tests.server import Server

from . import Figure, percentile

ROUNDS = 6
SLOWDOWN = 4
SCREENS = {"desktop": (1280, 760), "phone": (390, 844)}
# Bets, stays until the round is paid and its chips have landed, and gives the length of each frame.
PLAY_A_ROUND = """async () => {
    const frames = [];
    let last = await new Promise(requestAnimationFrame);
    let isOver = false;
    requestAnimationFrame(function note(now) {
        frames.push(Math.round(now - last));
        last = now;
        if (!isOver) requestAnimationFrame(note);
    });
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const usable = (id) => document.querySelector(`#${id}:not([aria-disabled])`);
    let button = usable("deal");
    while (button) {
        button.click();
        do await pause(200); while (document.querySelector("main[aria-busy]"));
        button = usable("decline") ?? usable("stand");
    }
    await pause(1000);
    isOver = true;
    return frames;
}"""


def sit_with_four_computers(page):
    page.goto("/host/las-vegas/")
    page.get_by_role("button", name="Open the table").click()
    for count in range(1, 5):
        page.get_by_role("button", name="+ Computer").first.click()
        page.wait_for_function(f"() => document.querySelectorAll('.seat--computer')[{count - 1}]")
        page.wait_for_selector("main[data-live]:not([aria-busy])")


def frames_at(browser, site, width, height):
    page = browser.new_page(base_url=site.url, viewport={"width": width, "height": height})
    sit_with_four_computers(page)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    rounds = [page.evaluate(PLAY_A_ROUND) for _ in range(ROUNDS)]
    page.close()
    return rounds


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=find_browser(tool))
        measured = {name: frames_at(browser, site, *size) for name, size in SCREENS.items()}
    for name, rounds in measured.items():
        frames = [frame for each in rounds for frame in each]
        usual = statistics.median(map(max, rounds))
        yield Figure(f"Five seats on a {name}: a frame, p99", percentile(frames, 0.99), "ms")
        yield Figure(f"Five seats on a {name}: a round's longest, median", usual, "ms", 50)
        yield Figure(f"Five seats on a {name}: the longest of all", max(frames), "ms", 50)
