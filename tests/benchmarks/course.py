"""How long a learner waits for the next hand of a lesson and of the exam."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.conftest import find_browser
from tests.server import Server

from . import Figure, percentile

LESSON_PRESSES = 300
EXAM_PRESSES = 99
# Presses Next, or else Stay, and answers when the frame that holds the reply is drawn.
PRESS = """() => new Promise((done) => {
    const start = performance.now();
    document.addEventListener("htmx:afterSwap", () => requestAnimationFrame(() => setTimeout(() =>
        done(performance.now() - start))), { once: true });
    document.querySelector("[data-key=Enter], .answer[value=stand]:enabled").click();
})"""


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, BLACKJACK_THROTTLE="off") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        page = browser.new_page(base_url=site.url)
        page.goto("/learn/course/mix/hands/")
        lesson = [page.evaluate(PRESS) for _ in range(LESSON_PRESSES)]
        page.goto("/learn/exam/")
        page.get_by_role("button", name="Start the exam").click()
        page.wait_for_selector(".answer")
        page.wait_for_load_state()
        exam = [page.evaluate(PRESS) for _ in range(EXAM_PRESSES)]
    yield Figure("A lesson: press to the next screen, p95", percentile(lesson, 0.95), "ms", 100)
    yield Figure("The exam: press to the next hand, p95", percentile(exam, 0.95), "ms", 100)
