"""How smoothly a full table deals and pays, on a processor four times slower than this one."""

import statistics
import tempfile
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browser.conftest import find_browser
from tests.server import Bot, Server, next_move

from . import Figure, percentile

ROUNDS = 6
SLOWDOWN = 4
THINKING_SECONDS = 1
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
    const lastRound = felt.dataset.round;
    usable("deal").click();
    while (felt.dataset.round === lastRound || "dealing" in felt.dataset || !usable("deal")) {
        await pause(200);
        (usable("decline") ?? usable("stand"))?.click();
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


def open_table(page):
    page.goto("/host/las-vegas/")
    page.get_by_role("button", name="Open the table").click()
    page.wait_for_selector("main[data-live]")


def add_four_computers(page):
    for count in range(1, 5):
        page.get_by_role("button", name="+ Computer").first.click()
        page.wait_for_function(f"() => document.querySelectorAll('.seat--computer')[{count - 1}]")
        page.wait_for_selector("main[data-live]:not([aria-busy])")


@contextmanager
def four_people(page, site):
    people = [Bot(site) for _ in range(4)]
    for person in people:
        person.join(page.get_attribute("#felt", "data-table"))
    is_over = threading.Event()
    company = threading.Thread(target=keep_playing, args=(people, is_over))
    company.start()
    try:
        yield
    finally:
        is_over.set()
        company.join()


def keep_playing(people, is_over):
    """One move at a time. They bet after the host, so that the page's whole round is timed."""
    while not is_over.wait(THINKING_SECONDS):
        for person in people:
            table = person.look()
            waits_for_host = table["phase"] == "betting" and not table["players"][0]["has_bet"]
            if table["you"]["legal"] and not waits_for_host:
                command, body = next_move(table)
                person.send(command, **body)
                break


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
            screen = {"base_url": site.url, "viewport": {"width": width, "height": height}}
            page = browser.new_page(**screen)
            open_table(page)
            add_four_computers(page)
            rounds = slowed_rounds(page, PLAY_A_ROUND)
            figures += figures_for(f"With four computers on a {name}", rounds, bar=50)

            page = browser.new_page(**screen)
            open_table(page)
            with four_people(page, site):
                rounds = slowed_rounds(page, PLAY_A_ROUND)
            figures += figures_for(f"With four people on a {name}", rounds, bar=50)
        control = slowed_rounds(browser.new_page(), FLY_BOXES)
        figures += figures_for("Plain boxes on an empty page", control)
    return figures
