"""Measures how deeply JSON is nested, without decoding it."""

import re

# A string is matched whole, even an unclosed one, so brackets inside it do not count.
_TOKENS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def is_deeper_than(limit: int, text: str) -> bool:
    """Call this before decoding, because the decoder's own limit varies with Python's version."""
    if text.count("[") + text.count("{") <= limit:
        return False
    depth = 0
    for token in _TOKENS.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        if depth > limit:
            return True
    return False
