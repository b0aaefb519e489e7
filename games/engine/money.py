"""Amounts are integer cents everywhere but on screen."""

import re

from .errors import Invalid, quoted

DOLLAR = 100
# Keeps every sum exact as a JavaScript number and far inside a 64-bit column.
MAX_AMOUNT = 10**13


def format_money(cents: int, *, signed: bool = False) -> str:
    """`$1,250`, `$76.50` or `−$50`. With `signed`, a gain reads `+$50`."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{part:02}" if part else f"{sign}${whole:,}"


# Full-width digits and signs, and the true minus that the site itself prints.
_KEYBOARDS = {0xFEE0 + code: code for code in range(0x21, 0x7F)} | {ord("−"): ord("-")}
_DECORATION = re.compile(r"^(?:[+-]? ?\$|\$? ?[+-]?) ?(?=[0-9])|(?<=[0-9]) ?\$$")
_TYPED = re.compile(r"([1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.([0-9]{0,2}))?")
_FOREIGN = re.compile(r"[0-9]+(?:[., '][0-9]+)+")


def parse_dollars(typed: str) -> int:
    """Cents from what a person types: `50`, `$50`, `1,000`, `12.50` or `-20`."""
    text = typed.translate(_KEYBOARDS).strip()
    if not text:
        raise Invalid("Enter an amount in dollars.", "amount")
    number = _DECORATION.sub("", text)
    sign = -1 if "-" in text else 1
    if match := _TYPED.fullmatch(number):
        dollars, cents = match[1].replace(",", ""), (match[2] or "").ljust(2, "0")
        if len(dollars) > 20 or int(dollars + cents) > MAX_AMOUNT:
            raise Invalid(f"Amounts go up to {format_money(MAX_AMOUNT)}.", "amount")
        return sign * int(dollars + cents)
    problem = "is ambiguous" if _FOREIGN.fullmatch(number) else "is not an amount"
    raise Invalid(f"{quoted(typed.strip())} {problem}. Write it like 50, 1000 or 1,000.", "amount")
