"""A small change restyles few elements. Chromium's trace counts them, so nothing here is timed."""

import json

# Each change, and the part of the page that it may restyle.
CHANGES = {
    "new controls": ("controls.replaceWith(controls.cloneNode(true))", "#controls, #controls *"),
    "whose turn it is": ("felt.toggleAttribute('data-own-turn')", ".status, .status *"),
}
PSEUDO_ELEMENTS = 3


def count_restyled(page, statement):
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(f"() => {{ {statement}; return document.body.offsetWidth; }}")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    passes = [event for event in events if event["name"] == "UpdateLayoutTree"]
    return sum(event["args"].get("elementCount", 0) for event in passes)


def test_a_change_beside_the_cards_does_not_restyle_them(visit, stack):
    stack("2S 9H 3D 7C 2H 4S")
    you = visit(reduced_motion="no-preference")
    you.page.goto("/host/las-vegas/")
    you.press("Open the table", "Bet", "Hit", "Hit")
    you.sees("11", ".seat .total")
    for name, (statement, part) in CHANGES.items():
        most = you.page.locator(part).count() + PSEUDO_ELEMENTS
        assert 0 < count_restyled(you.page, statement) <= most, name
