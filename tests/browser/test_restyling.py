"""A small change costs the page little. Chromium's trace counts the work, so nothing is timed."""

import json
from contextlib import contextmanager

# Each change, and the part of the page that it may restyle.
CHANGES = {
    "new controls": ("controls.replaceWith(controls.cloneNode(true))", "#controls, #controls *"),
    "whose turn it is": ("felt.toggleAttribute('data-own-turn')", ".status, .status *"),
}
PSEUDO_ELEMENTS = 3
# One of Chromium's reasons for running an animation on the main thread.
CLASHES_WITH_ANOTHER = 1 << 6


@contextmanager
def traced(page, name):
    """A list that, once the block is over, holds the details of each event of that name."""
    browser = page.context.browser
    details = []
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    yield details
    events = json.loads(browser.stop_tracing())["traceEvents"]
    details += [event["args"] for event in events if event["name"] == name]


def count_restyled(page, statement):
    with traced(page, "UpdateLayoutTree") as passes:
        page.evaluate(f"() => {{ {statement}; return document.body.offsetWidth; }}")
    return sum(each.get("elementCount", 0) for each in passes)


def test_a_change_beside_the_cards_does_not_restyle_them(visit, stack):
    stack("2S 9H 3D 7C 2H 4S")
    you = visit(reduced_motion="no-preference")
    you.page.goto("/host/las-vegas/")
    you.press("Open the table", "Bet", "Hit", "Hit")
    you.sees("11", ".seat .total")
    for name, (statement, part) in CHANGES.items():
        most = you.page.locator(part).count() + PSEUDO_ELEMENTS
        assert 0 < count_restyled(you.page, statement) <= most, name


def test_a_card_that_moves_again_is_still_moved_by_the_compositor(visit, stack):
    stack("8S 9H 8H 7C 3S KD TS")
    you = visit(reduced_motion="no-preference")
    you.page.goto("/host/las-vegas/")
    you.press("Open the table")
    with traced(you.page, "Animation") as steps:
        you.press("Bet", "Split", "Stay", "Stay")
    notes = [step.get("data", {}) for step in steps]
    assert any("card" in note.get("nodeName", "") for note in notes)
    assert not any(note.get("compositeFailed", 0) & CLASHES_WITH_ANOTHER for note in notes)
