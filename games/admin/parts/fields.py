from typing import Any

from django import forms

from games.engine.errors import Invalid
from games.engine.money import format_money, parse_dollars
from games.models.casino import validate_rules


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


class RulesField(forms.JSONField):
    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str) else super().prepare_value(value)

    def bound_data(self, data: Any, initial: Any) -> Any:
        return data or ""  # The form shows the text as it was typed, even if it is not JSON.

    def to_python(self, value: Any) -> Any:
        try:
            rules = super().to_python(value) if value else {}
        except (RecursionError, ValueError):
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        validate_rules(rules)  # The model skips its validators for [], which it takes as blank.
        return rules
