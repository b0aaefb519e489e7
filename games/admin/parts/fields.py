from typing import Any

from django import forms

from games.engine.money import format_money
from games.forms import fields
from games.models.casino import validate_rules


class DollarsField(fields.DollarsField):
    """It also shows a stored amount, which is in cents."""

    widget = forms.TextInput()  # A phone's number pad may have no minus.

    def prepare_value(self, value: Any) -> Any:
        return format_money(value) if isinstance(value, int) else value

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
