"""What is typed and chosen in the counting drills."""

import re
import unicodedata

from django import forms

from games.engine.errors import quoted
from games.strategy.counting import SYSTEM_CHOICES

# By the cards that each shows in a minute.
SPEEDS = {30: "Easy", 60: "Steady", 90: "Brisk", 120: "Fast", 180: "Very fast", 240: "Blazing"}
EASIEST_SPEED = min(SPEEDS)

_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2013\u2014\uff0d", "-"))
_FRACTIONS = {"1/4": "¼", "1/2": "½", "3/4": "¾"}
_WRITTEN_FRACTION = re.compile(r"(?<!\d)(1/4|1/2|3/4)$")
_DECIMAL = re.compile(r"\d{1,3}\.?|\d{0,3}\.\d{1,3}")
_MIXED = re.compile(r"(\d{0,3}) *([¼½¾])")


def parse_number(typed: str) -> float | None:
    """Reads `+3`, `−2`, `1.5`, `1,5`, `1½` and `1 1/2`. Anything else gives None."""
    text = typed.strip().translate(_MINUS_SIGNS).replace(",", ".")
    text = _WRITTEN_FRACTION.sub(lambda found: _FRACTIONS[found[0]], text)
    sign = -1 if text.startswith("-") else 1
    if text.startswith(("+", "-")):
        text = text[1:].lstrip()
    if _DECIMAL.fullmatch(text):
        return sign * float(text)
    mixed = _MIXED.fullmatch(text)
    if mixed:
        return sign * (int(mixed[1] or 0) + unicodedata.numeric(mixed[2]))
    return None


def parse_whole(text: str) -> int | None:
    """A number that a page sends by itself, such as a round's key or a time."""
    return int(text) if text.isdecimal() and len(text) <= 12 else None


class AnswerForm(forms.Form):
    answer = forms.CharField(error_messages={"required": "Type your answer first."})

    def clean_answer(self) -> float:
        typed = self.cleaned_data["answer"]
        number = parse_number(typed)
        if number is None:
            raise forms.ValidationError(
                f"{quoted(typed)} is not a number that fits here. Write it like 3, −2 or 1.5."
            )
        return number


class TrueCountForm(AnswerForm):
    def clean_answer(self) -> float:
        number = super().clean_answer()
        if not number.is_integer():
            raise forms.ValidationError("Round it down to a whole number.")
        return number


class FlashForm(forms.Form):
    speed = forms.TypedChoiceField(
        choices=SPEEDS.items(),
        coerce=int,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the speeds."),
    )
    in_pairs = forms.BooleanField(required=False)


class SystemForm(forms.Form):
    system = forms.ChoiceField(
        choices=SYSTEM_CHOICES,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of the systems."),
    )
