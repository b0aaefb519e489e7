"""How a new felt is spread over frames. The page is given a false clock, so nothing is timed."""

import pytest

from tests.conftest import signed_in
from tests.factories import TableFactory

# Notes the frame in which each place gets its cards, and that in which the first card sets off.
# Frames are counted by a resized box, which the browser reports just before it draws.
WATCH = """(msForEachStep) => {
    let now = performance.now();
    performance.now = () => (now += msForEachStep);
    let frame = 0;
    const box = document.body.appendChild(document.createElement("div"));
    new ResizeObserver(() => (frame += 1)).observe(box);
    requestAnimationFrame(function resize() {
        box.style = `position: fixed; width: ${1 + (frame % 2)}px; height: 1px`;
        requestAnimationFrame(resize);
    });
    window.frameOf = {};
    new MutationObserver(() => {
        for (const place of document.querySelectorAll(":is(.dealer, .seat):has(.card)")) {
            frameOf[place.dataset.seat ?? "dealer"] ??= frame;
        }
        if (document.querySelector(".card:not(.waiting)")) frameOf.card ??= frame;
    }).observe(felt, { subtree: true, childList: true, attributes: true });
}"""


@pytest.mark.parametrize(
    ("ms_for_each_step", "frames"),
    [
        pytest.param(2, 1, id="fast"),
        pytest.param(7, 5, id="two steps fill a frame"),
        pytest.param(10, 7, id="one step fills a frame"),
    ],
)
def test_five_seats_and_the_first_card_take_only_the_frames_that_the_device_needs(
    visit, stack, ada, ms_for_each_step, frames
):
    stack("TS TH TD TC KS 9H QS QH QD QC KH 8C")
    table = TableFactory(player=ada, seats=5, computers=4)
    you = visit(reduced_motion="no-preference")
    you.share_session(signed_in(ada))
    you.page.goto(table.get_absolute_url())
    you.page.evaluate(WATCH, ms_for_each_step)
    you.button("Bet").click()
    you.page.wait_for_function("() => 'card' in frameOf")
    frame_of = you.page.evaluate("frameOf")
    assert len(frame_of) == 7
    assert len(set(frame_of.values())) == frames
