"""The site as a visitor uses it: by the names on the screen."""

import os
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 320, "height": 568}
SIDEWAYS = {"width": 740, "height": 360}
# `make test` tries a page at one size, and `make soak` at the others.
SIZES = [
    pytest.param(DESKTOP, id="desktop"),
    pytest.param(PHONE, id="phone", marks=pytest.mark.soak),
]
ALL_SIZES = [*SIZES, pytest.param(SMALL_PHONE, id="small phone", marks=pytest.mark.soak)]
SIDEWAYS_SIZES = [
    pytest.param(SIDEWAYS, id="sideways", marks=pytest.mark.soak),
    pytest.param({"width": 667, "height": 320}, id="small sideways", marks=pytest.mark.soak),
]

# A time limit only ends a test that has failed. A page may first have to compute several books.
expect.set_options(timeout=15_000)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_blocked_content)

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.wait()
            self.page.evaluate(_END_THE_TAP)

    def wait(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def follow(self, name):
        """Follows a link on the page, or else in the menu."""
        self.page.wait_for_load_state()
        link = self.page.get_by_role("link", name=name, exact=True).first
        if not link.is_visible():
            self.button("Menu").click()
        link.click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"input[name={name}]:visible").first.fill(value)

    def share_session(self, client):
        """Signs in as a test client has, without the sign-in page."""
        cookies = client.cookies
        here = self.page.goto("/healthz").url.removesuffix("healthz")
        self.page.context.add_cookies(
            [{"name": name, "value": each.value, "url": here} for name, each in cookies.items()]
        )

    def sit(self, casino):
        self.page.goto("/")
        self.press(f"Play {casino}")

    def bet(self, amount):
        self.fill(amount=str(amount))
        self.press("Deal")

    def cards(self, where=".seats"):
        cards = self.page.locator(f"{where} .card").all()
        return [card.get_attribute("aria-label") for card in cards]

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def has_score(self, wins, losses, pushes):
        expect(self.page.locator("[data-score]")).to_have_text(
            [f"{wins}", f"{losses}", f"{pushes}"]
        )

    def has_balance(self, text):
        expect(self.page.locator("#balance")).to_have_text(text)

    def box(self, selector):
        return self.page.locator(selector).first.bounding_box()

    def style(self, selector, name):
        script = "(element, name) => getComputedStyle(element)[name]"
        return self.page.locator(selector).first.evaluate(script, name)

    def watch_motion(self):
        self.page.evaluate(_WATCH_MOTION)

    def moved(self):
        """What has been animated since `watch_motion`: a card by its name, the rest by class."""
        return self.page.evaluate("moved.map((each) => each.name)")

    def check_page(self, name):
        """No sideways scroll and nothing for axe. SCREENSHOTS names a folder for a picture."""
        self.page.wait_for_load_state()
        width = self.page.viewport_size["width"]
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        results = AxeResults(self.page.evaluate(_VIOLATIONS))
        assert results.violations_count == 0, results.generate_report()

    def check_fits_one_screen(self):
        """Nothing scrolls, nothing that matters is covered or cut, and targets are 44 px."""
        assert self.layout_faults() == []

    def layout_faults(self):
        return self.page.evaluate(_BOXES)


# To preload, axe copies imported sheets into inline styles, which the policy forbids.
_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    return { violations };
}"""
_WATCH_MOTION = """() => {
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        const isCopy = this.parentElement.id === "in-flight";
        const name = this.ariaLabel ?? (isCopy ? `flying ${this.className}` : this.className);
        moved.push({ name, properties: frames.flatMap(Object.keys) });
        return animate.call(this, frames, timing);
    };
}"""
# A test presses faster than a person, and the table would take its next press for a double tap.
_END_THE_TAP = "document.querySelector('main.table')?.click()"
_BOXES = Path(__file__).with_name("boxes.js").read_text()
