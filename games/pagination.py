"""Long lists a page at a time, for the site and the API alike."""

from datetime import datetime, timedelta
from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request

from games.selectors.history import NEWEST_FIRST

# An offset only steps over rows of the very same moment, and the database reads each of them.
MAX_OFFSET = 1000


class Pages(CursorPagination):
    """Pages by a cursor that holds a time, so that the last page costs what the first does."""

    page_size = 25
    offset_cutoff = MAX_OFFSET + 1  # DRF lowers any greater offset to this.

    def decode_cursor(self, request: Request) -> Cursor | None:
        """Takes only what this site could have written, so that nothing else reaches a query."""
        cursor = super().decode_cursor(request)
        if cursor is None:
            return None
        if cursor.offset > MAX_OFFSET:
            raise NotFound(self.invalid_cursor_message)
        if cursor.position is None:
            return cursor
        position: Any = str(self._time_in_utc(str(cursor.position)))
        return cursor._replace(position=position)

    def get_last_link(self) -> str:
        return self.encode_cursor(Cursor(offset=0, reverse=True, position=None))

    def _time_in_utc(self, text: str) -> datetime:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            raise NotFound(self.invalid_cursor_message) from None
        if moment.utcoffset() != timedelta(0):
            raise NotFound(self.invalid_cursor_message)
        return moment


class HistoryPages(Pages):
    ordering = NEWEST_FIRST


class TablePages(Pages):
    ordering = ("-opened_at", "-pk")
