"""Fields that several forms share."""

from datetime import date, tzinfo

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from games.engine.errors import Invalid
from games.engine.money import parse_dollars
from games.models import Casino
from games.selectors.periods import zone_named


class CasinoField(forms.ModelChoiceField[Casino]):
    def __init__(self) -> None:
        super().__init__(
            Casino.objects.all(),
            to_field_name="slug",
            empty_label="All casinos",
            required=False,
            error_messages={"invalid_choice": "There is no such casino."},
        )


class DollarsField(forms.Field):
    """Typed in dollars. It gives cents, or None if it is left empty."""

    widget = forms.TextInput({"inputmode": "numeric", "maxlength": 30})

    def to_python(self, value: str | None) -> int | None:
        if not value or value.isspace():
            return None
        try:
            return parse_dollars(value)
        except Invalid as error:
            raise forms.ValidationError(str(error)) from None


class DayField(forms.DateField):
    """A day far enough from the ends of the calendar to be converted to any time zone."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9000, 1, 1))]


class ZoneField(forms.Field):
    def to_python(self, value: str | None) -> tzinfo | None:
        if value and zone_named(value) is None:
            raise forms.ValidationError("That is not a time zone. Write it like Europe/Paris.")
        return zone_named(value) if value else None
