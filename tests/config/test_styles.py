"""What Safari on iOS 16 would drop from a style sheet, which no Chromium test can show."""

import re

from django.conf import settings

RULES = [
    rule
    for sheet in (settings.BASE_DIR / "static/css").rglob("*.css")
    for rule in re.findall(r"\{([^{}]*)\}", sheet.read_text())
]


def test_user_select_has_its_prefixed_twin():
    using = [rule for rule in RULES if re.search(r"(?<!-)user-select", rule)]
    assert using
    assert [rule for rule in using if "-webkit-user-select" not in rule] == []


def test_content_with_alternative_text_follows_one_without():
    using = [rule for rule in RULES if re.search(r'content: "[^"]*" /', rule)]
    assert using
    assert [rule for rule in using if rule.count("content:") < 2] == []
