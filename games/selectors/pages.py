from typing import Any

from django.core.exceptions import ValidationError
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination


class Pages(CursorPagination):
    """By cursor, so that the last page costs what the first does."""

    page_size = 25

    def paginate_queryset(self, *args: Any, **kwargs: Any) -> list[Any] | None:
        try:
            return super().paginate_queryset(*args, **kwargs)
        except (ValidationError, OverflowError):  # A cursor that this site did not write.
            raise NotFound(self.invalid_cursor_message) from None

    def get_last_link(self) -> str:
        return self.encode_cursor(Cursor(offset=0, reverse=True, position=None))
