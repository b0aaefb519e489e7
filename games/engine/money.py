"""Amounts are integer cents everywhere but on screen."""

DOLLAR = 100
# Keeps every sum exact as a JavaScript number and far inside a 64-bit column.
MAX_AMOUNT = 10**13


def format_money(cents: int, *, signed: bool = False) -> str:
    """`$1,250`, `$76.50` or `−$50`. With `signed`, a gain reads `+$50`."""
    whole, part = divmod(abs(cents), DOLLAR)
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${whole:,}.{part:02}" if part else f"{sign}${whole:,}"
