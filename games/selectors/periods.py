"""Days and periods in a player's own time zone."""

import re
from datetime import date, datetime, time, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone

# ZoneInfo takes a name for a path to import, and fails in many ways on a strange one.
_ZONE = re.compile(r"[A-Z][A-Za-z0-9_+-]{0,30}(/[A-Z][A-Za-z0-9_+-]{0,30}){0,2}")


@lru_cache(maxsize=256)
def zone_named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if _ZONE.fullmatch(name) else None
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
