import pytest

from games.forms.count_drills import parse_number

SPELLINGS = {
    3: ["3", "+3", " 3 ", "+ 3", "3.", "3,0", "\uff13"],
    -2: ["-2", "−2", "\u20132", "- 2"],
    1.5: ["1.5", "1,5", "1½", "1 ½", "1 1/2", "+1.50"],
    -0.5: ["-.5", "−½", "-1/2", "−0½"],
    0.75: ["¾", "3/4"],
    0: ["0", "-0"],
}


@pytest.mark.parametrize("number", SPELLINGS)
def test_a_number_is_read_as_people_write_it(number):
    assert {parse_number(typed) for typed in SPELLINGS[number]} == {number}


@pytest.mark.parametrize(
    "typed", ["", "-", ".", "--2", "2-", "1 2", "11/2", "1.5½", "nan", "inf", "1e3", "²", "9" * 400]
)
def test_anything_else_is_no_number(typed):
    assert parse_number(typed) is None
