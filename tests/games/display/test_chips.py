import pytest

from games.display.table.chips import chips_for, chips_in
from games.engine.bet_limits import BetLimits
from tests.notation import dollars


@pytest.mark.parametrize(
    ("least", "most", "chips"),
    [
        (1, None, (1, 5, 10, 25, 100)),
        (1, 1, (1,)),
        (5, 1000, (5, 10, 25, 100, 500)),
        (15, 2000, (5, 10, 25, 100, 500)),
        (10, 33, (1, 5, 10, 25)),
        (50, None, (10, 25, 100, 500, 1000)),
        (200, None, (25, 100, 500, 1000, 5000)),
        (500, None, (100, 500, 1000, 5000, 25000)),
    ],
)
def test_the_chips_can_make_both_limits(least, most, chips):
    assert chips_for(BetLimits(dollars(least), most and dollars(most))) == chips


@pytest.mark.parametrize(
    ("cents", "stack"),
    [(16500, [100, 25, 25, 10, 5]), (2250, [10, 10, 1, 1]), (50, [1]), (10**13, [25000] * 7)],
)
def test_a_stack_has_the_largest_chips_at_the_bottom(cents, stack):
    assert chips_in(cents) == stack
