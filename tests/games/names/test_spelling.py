# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.errors import Invalid
from games.names import spelling
from games.names.spelling import spell_nickname

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "J",
        "O’Brien-Smith Jr",
        "龍" * 16,
        "Nguyễn",
        "علی\u200cرضا",
        "ශ්\u200dරී",
        "അവന്\u200d",
        "लक्ष्मी",
        "བསྒྲུབས",
        "👩🏽\u200d🚀",
        "❤\ufe0f\u200d🔥",
        "1\ufe0f\u20e3",
        "👍🏽" * 16,
        "\U0001fa77",
        SCOTLAND,
        "<b>&\"'",
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert spell_nickname(name) == name


def test_spaces_and_accents_are_normalised():
    assert spell_nickname("  Zoe\u0308 \u3000\xa0B ") == "Zoë B"
    assert spell_nickname(" \u2003 ") == ""


@pytest.mark.parametrize(
    ("reason", "names"),
    [
        (spelling.TOO_LONG, ["x" * 17, "🎲" * 17, "x\u0301\u0302\u0303\u0304" * 13, "x" * 9999]),
        (spelling.CONTROL, ["a\nb", "a\n", "a\tb", "\0", "a\x7f", "a\x85", "a\u2028b"]),
        (spelling.DIRECTION, ["a\u202eb", "\u2067a", "a\u200f", "\u061c"]),
        (spelling.INVISIBLE, ["\u200b", "\u200d", "\u3164", "\u2800", "a\xadb", "a\U000e0061"]),
        (spelling.INVISIBLE, ["Sa\u200dm", "é\u200d\u200d", "\ufeffSam"]),
        (spelling.UNKNOWN, ["\ue000", "a\ud800", "\uffff"]),
        (spelling.LOOSE_MARK, ["\u0301", "\ufe0f", "a \u0301"]),
        (spelling.STACKED, ["x" + "\u0301" * 5, "x" + "\u0301\u200d" * 5]),
    ],
)
def test_a_refusal_names_its_cause(reason, names):
    for name in names:
        with pytest.raises(Invalid) as refusal:
            spell_nickname(name)
        assert (str(refusal.value), refusal.value.field) == (reason, "nickname"), ascii(name)


@given(st.text(max_size=6))
def test_a_stored_nickname_is_accepted_again_unchanged(typed):
    try:
        stored = spell_nickname(typed)
    except Invalid:
        return
    assert spell_nickname(stored) == stored
