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
# Runs the statements that are put into it, and gives the length of each frame meanwhile.
TIME_FRAMES = """async () => {
    const frames = [];
    let last = await new Promise(requestAnimationFrame);
    let isOver = false;
    requestAnimationFrame(function note(now) {
        frames.push(Math.round(now - last));
        last = now;
        if (!isOver) requestAnimationFrame(note);
    });
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    await pause(200); // Playwright has only just sent this script, which no player's click follows.
    STATEMENTS
    isOver = true;
    return frames;
}"""
# Bets, and stays until the round is paid and its chips have landed.
ROUND = """
    const usable = (id) => document.querySelector(`#${id}:not([aria-disabled])`);
    let button = usable("deal");
    while (button) {
        button.click();
        do await pause(200); while (document.querySelector("main[aria-busy]"));
        button = usable("decline") ?? usable("stand");
    }
    await pause(1000);
"""
# The least that a round could be, which shows what the machine and the browser add by themselves.
BOXES = """
    document.body.replaceChildren();
    for (let count = 0; count < 30; count += 1) {
        const box = document.createElement("div");
        box.textContent = count;
        box.style = `position: absolute; top: 300px; left: ${9 * count}px; background: grey`;
        document.body.append(box);
        box.animate([{ offset: 0, translate: "100px -200px" }], 280);
        await pause(280);
    }
"""
PLAY_A_ROUND = TIME_FRAMES.replace("STATEMENTS", ROUND)
FLY_BOXES = TIME_FRAMES.replace("STATEMENTS", BOXES)


def sit_with_four_computers(page):
    page.goto("/host/las-vegas/")
    page.get_by_role("button", name="Open the table").click()
    for count in range(1, 5):
        page.get_by_role("button", name="+ Computer").first.click()
        page.wait_for_function(f"() => document.querySelectorAll('.seat--computer')[{count - 1}]")
        page.wait_for_selector("main[data-live]:not([aria-busy])")


def slowed_rounds(page, script):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    rounds = [page.evaluate(script) for _ in range(ROUNDS)]
    page.close()
    return rounds


def figures_for(name, rounds, bar=None):
    frames = [frame for each in rounds for frame in each]
    usual = statistics.median(map(max, rounds))
    yield Figure(f"{name}: a frame, p99", percentile(frames, 0.99), "ms")
    yield Figure(f"{name}: a round's longest, median", usual, "ms", bar)
    yield Figure(f"{name}: the longest of all", max(frames), "ms", bar)


def run():
    figures = []
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=find_browser(tool))
        for name, (width, height) in SCREENS.items():
            page = browser.new_page(base_url=site.url, viewport={"width": width, "height": height})
            sit_with_four_computers(page)
            rounds = slowed_rounds(page, PLAY_A_ROUND)
            figures += figures_for(f"Five seats on a {name}", rounds, bar=50)
        control = slowed_rounds(browser.new_page(), FLY_BOXES)
        figures += figures_for("Plain boxes on an empty page", control)
    return figures
