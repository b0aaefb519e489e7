"""Days and periods in a player's own time zone."""

from datetime import date, datetime, time, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone


@lru_cache(maxsize=256)
def zone_named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def start_of(day: date, zone: tzinfo | None = None) -> datetime:
    return datetime.combine(day, time.min, zone or timezone.get_current_timezone())


class DayField(forms.DateField):
    """A day whose start and end can be written in any zone."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(9000, 1, 1))]


class ZoneField(forms.Field):
    def to_python(self, value: str | None) -> tzinfo | None:
        if value and zone_named(value) is None:
            raise forms.ValidationError("That is not a time zone. Write it like Europe/Paris.")
        return zone_named(value) if value else None
