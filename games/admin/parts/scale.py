"""Keeps the admin's lists instant however many rows there are."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils import timezone


class CappedPaginator(Paginator[Any]):
    """Counting means reading every row, so it stops at a limit. Filters reach the rest."""

    limit = 5000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        keys = rows if rows.query.distinct else rows.values("pk")
        # The list's order is kept, because recent rows lie together on the disk.
        return int(keys[: self.limit].count())


class DateHierarchyQuerySet(QuerySet[Any]):
    """Answers the date hierarchy from a list's two ends, where Django would read every row."""

    def _first_and_last_times(self) -> list[datetime]:
        times = self.prefetch_related(None).values_list("dealt_at", flat=True)
        # With the admin's tie-breaker, SQLite reads a whole filtered list to find its first row.
        times = times.order_by(*self.query.order_by[:1])
        return sorted(timezone.localtime(end) for end in (times.first(), times.last()) if end)

    def aggregate(self, *args: Any, **named: Any) -> dict[str, Any]:
        if named.keys() != {"first", "last"}:
            return super().aggregate(*args, **named)
        first, last = self._first_and_last_times() or (None, None)
        return {"first": first, "last": last}

    def datetimes(self, field_name: str, kind: str, *args: Any, **kwargs: Any) -> Any:
        period_start = {"year": {"month": 1, "day": 1}, "month": {"day": 1}, "day": {}}[kind]
        return sorted({day.replace(**period_start) for day in self._days()})

    def _days(self) -> Iterator[date]:
        ends = self._first_and_last_times()
        if ends:
            first, last = (end.date() for end in ends)
            yield from (first + timedelta(n) for n in range((last - first).days + 1))
