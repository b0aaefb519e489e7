"""Days and periods in a player's own time zone."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db.models import Q
from django.utils import timezone

from games.models.totals import Span

from .contributions import day_of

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


def first_of_last(days: int, zone: tzinfo | None = None) -> date:
    """The first of the last so many days, of which today is one."""
    return timezone.localdate(timezone=zone) - timedelta(days - 1)


@dataclass(frozen=True)
class Period:
    """From one quarter hour up to, and not including, another. None leaves that end open."""

    since: datetime | None = None
    until: datetime | None = None

    @property
    def is_all_time(self) -> bool:
        return self.since is None and self.until is None

    def holds(self, column: str) -> Q:
        ends = {f"{column}__gte": self.since, f"{column}__lt": self.until}
        return Q(**{lookup: end for lookup, end in ends.items() if end})

    def buckets(self, **also: object) -> Q:
        """The running totals that add up to it: whole UTC days, and quarter hours at its ends."""
        if self.is_all_time:
            return Q(span=Span.ALL, **also)
        first_midnight = self.since and day_of(self.since - timedelta.resolution) + timedelta(1)
        last_midnight = self.until and day_of(self.until)
        if first_midnight and last_midnight and first_midnight >= last_midnight:
            return Q(self.holds("start"), span=Span.QUARTER, **also)
        buckets = Q(Period(first_midnight, last_midnight).holds("start"), span=Span.DAY, **also)
        for end in (Period(self.since, first_midnight), Period(last_midnight, self.until)):
            if not end.is_all_time:
                buckets |= Q(end.holds("start"), span=Span.QUARTER, **also)
        return buckets
