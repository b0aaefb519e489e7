"""Choosing what the others at a table call you."""

from typing import Any

from django import forms

from games.engine.errors import Invalid
from games.models import Player
from games.names.spelling import MAX_CHARACTERS
from games.selectors.nicknames import allowed_nickname

# There is no `maxlength`, because browsers count an emoji as two or more.
BOX_ATTRIBUTES = {"autocomplete": "nickname", "dir": "auto", "spellcheck": "false"}


class NicknameField(forms.Field):
    """Optional. It cleans to a nickname for `services.nicknames.set_nickname`, or to "".

    Set `player` on the form's own copy, so that they may use a name that is already theirs.
    """

    player: Player | None = None

    def __init__(self, **options: Any) -> None:
        defaults: dict[str, Any] = {
            "label": "Nickname",
            "required": False,
            "help_text": f"What others at the table call you. Up to {MAX_CHARACTERS} characters.",
            "widget": forms.TextInput(BOX_ATTRIBUTES),
        }
        super().__init__(**(defaults | options))

    def to_python(self, value: str | None) -> str:
        try:
            return allowed_nickname(value or "", self.player)
        except Invalid as refusal:
            raise forms.ValidationError(str(refusal)) from None


class NicknameForm(forms.Form):
    nickname = NicknameField()

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data, initial={"nickname": player.nickname}, label_suffix="")
        field = self.fields["nickname"]
        assert isinstance(field, NicknameField)
        field.player = player
        field.widget.attrs["autofocus"] = True
