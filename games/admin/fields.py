from typing import Any

from django import forms

from games.engine.errors import Invalid
from games.engine.money import format_money, parse_dollars


class DollarsField(forms.Field):
    """Typed in dollars, stored in cents."""

    def prepare_value(self, value: Any) -> Any:
        return format_money(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        try:
            return parse_dollars(value) if value else None
        except Invalid as error:
            raise forms.ValidationError(str(error)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(initial != self.to_python(data))
        except forms.ValidationError:
            return True
