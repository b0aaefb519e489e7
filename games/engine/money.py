"""Amounts are integer cents everywhere but on screen."""

import re

from .errors import Invalid, quoted

DOLLAR = 100
# This limit keeps every sum exact as a JavaScript number and far inside a 64-bit column.
MAX_AMOUNT = 10**13


def format_money(cents: int, *, signed: bool = False) -> str:
    """`$1,250`, `$76.50` or `−$50`. With `signed`, a gain reads `+$50`."""
    dollars, odd_cents = divmod(abs(cents), DOLLAR)
    sign = ""
    if cents < 0:
        sign = "−"
    elif signed and cents > 0:
        sign = "+"
    return f"{sign}${dollars:,}.{odd_cents:02}" if odd_cents else f"{sign}${dollars:,}"


# People may type full-width digits and signs, or paste the true minus that the site prints.
_TO_ASCII = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | {ord("−"): ord("-")}
_SIGN_AND_CURRENCY = re.compile(r"^(?:[+-]? ?\$|\$? ?[+-]?) ?(?=[0-9])|(?<=[0-9]) ?\$$")
_AMOUNT = re.compile(r"([1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.([0-9]{0,2}))?")
_OTHER_SEPARATORS = re.compile(r"[0-9]+(?:[., '][0-9]+)+")


def parse_dollars(typed: str) -> int:
    """Cents from what a person types: `50`, `$50`, `1,000`, `12.50` or `-20`."""
    text = typed.translate(_TO_ASCII).strip()
    if not text:
        raise Invalid("Enter an amount in dollars.", "amount")
    number = _SIGN_AND_CURRENCY.sub("", text)
    sign = -1 if "-" in text else 1
    match = _AMOUNT.fullmatch(number)
    if not match:
        problem = "is ambiguous" if _OTHER_SEPARATORS.fullmatch(number) else "is not an amount"
        raise Invalid(
            f"{quoted(typed.strip())} {problem}. Write it like 50, 1000 or 1,000.", "amount"
        )
    dollars = match[1].replace(",", "")
    cents = (match[2] or "").ljust(2, "0")
    if len(dollars) > 20 or int(dollars + cents) > MAX_AMOUNT:
        raise Invalid(f"Amounts go up to {format_money(MAX_AMOUNT)}.", "amount")
    return sign * int(dollars + cents)
