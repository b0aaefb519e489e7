"""The site as a visitor uses it: by the names on the screen."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 320, "height": 568}


class Visitor:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(10_000)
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

    def wait(self):
        self.page.wait_for_load_state()
        expect(self.page.locator("[aria-busy]")).to_have_count(0, timeout=15_000)

    def follow(self, name, menu="Menu"):
        """Follows a link that a phone keeps in a menu."""
        link = self.page.get_by_role("link", name=name, exact=True).first
        if not link.is_visible():
            self.button(menu).click()
        link.click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"input[name={name}]:visible").first.fill(value)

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

    def check_page(self, name):
        """No sideways scroll and nothing for axe. SCREENSHOTS names a folder for a picture."""
        self.page.wait_for_load_state()
        width = self.page.viewport_size["width"]
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
        # To preload, axe copies imported sheets into inline styles, which the policy forbids.
        results = Axe().run(self.page, options={"preload": False, "resultTypes": ["violations"]})
        assert results.violations_count == 0, results.generate_report()

    def check_fits_one_screen(self):
        """Nothing scrolls, every card's index and every total shows, and targets are 44 px."""
        height = self.page.viewport_size["height"]
        assert self.page.evaluate("document.documentElement.scrollHeight") <= height
        assert (covered := self.page.evaluate(_COVERED)) == [], covered
        for button in self.page.locator("main button:visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44, button.inner_text()


_COVERED = """() => [...document.querySelectorAll("#felt .card, #felt .total")].filter((each) => {
    const box = each.getBoundingClientRect();
    const points = each.matches(".card") ? [[0.08, 0.08], [0.24, 0.27]] : [[0.5, 0.5]];
    return points.some(([x, y]) => !each.contains(
        document.elementFromPoint(box.x + box.width * x, box.y + box.height * y)));
}).map((each) => each.ariaLabel ?? each.textContent)"""
