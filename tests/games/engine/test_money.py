import pytest

from games.engine.errors import Invalid
from games.engine.money import format_money, parse_dollars


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("1,000", 100_000),
        ("$50", 5000),
        (" 50 ", 5000),
        ("50.00", 5000),
        ("$ 1,250.5", 125_050),
        ("\uff15\uff10", 5000),
        ("-$20", -2000),
        ("−20", -2000),
        ("+20", 2000),
    ],
)
def test_typed_amounts(typed, cents):
    assert parse_dollars(typed) == cents


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000", "ambiguous"),
        ("50,00", "ambiguous"),
        ("0,500", "ambiguous"),
        ("1.000,00", "ambiguous"),
        ("1 000", "ambiguous"),
        ("", "Enter an amount"),
        ("1e3", "not an amount"),
        ("5$0", "not an amount"),
        ("5\u00b2", "not an amount"),
        ("NaN", "not an amount"),
        ("-", "not an amount"),
        ("9" * 5000, "go up to"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unclear_amount_is_refused_rather_than_guessed(typed, cause):
    with pytest.raises(Invalid, match=cause):
        parse_dollars(typed)


def test_money_on_screen():
    assert [format_money(cents) for cents in (0, 7650, 123_400, -5)] == [
        "$0",
        "$76.50",
        "$1,234",
        "−$0.05",
    ]
    assert format_money(100, signed=True) == "+$1"
