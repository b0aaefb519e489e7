import re

# A string is matched whole, even an unclosed one, so brackets inside it do not count.
_TOKENS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def is_deeper_than(limit: int, text: str) -> bool:
    """For JSON, before it is decoded: how deep the decoder can go depends on the Python."""
    if text.count("[") + text.count("{") <= limit:
        return False
    depth = 0
    for token in _TOKENS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limit:
            return True
    return False
