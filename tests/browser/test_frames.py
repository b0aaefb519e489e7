"""How a new felt is spread over frames. The page is given a false clock, so nothing is timed."""

import pytest

from tests.conftest import signed_in
from tests.factories import TableFactory

# Notes the frame in which each seat gets its cards, and that in which the first card sets off.
WATCH = """(msForEachStep) => {
    let now = performance.now();
    performance.now = () => (now += msForEachStep);
    let frame = 0;
    requestAnimationFrame(function count() {
        frame += 1;
        requestAnimationFrame(count);
    });
    window.frameOf = {};
    new MutationObserver(() => {
        for (const seat of document.querySelectorAll(".seat:has(.card)")) {
            frameOf[`seat ${seat.dataset.seat}`] ??= frame;
        }
        if (document.querySelector(".card:not(.waiting)")) frameOf.card ??= frame;
    }).observe(felt, { subtree: true, childList: true, attributes: true });
}"""


@pytest.mark.parametrize(
    ("ms_for_each_step", "frames"), [pytest.param(2, 1, id="fast"), pytest.param(10, 6, id="slow")]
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
    assert len(frame_of) == 6
    assert len(set(frame_of.values())) == frames
