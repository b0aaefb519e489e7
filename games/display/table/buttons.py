"""The row of Hit, Stay and the rest."""

from typing import NamedTuple

from games.engine.rules import Rules


class Button(NamedTuple):
    action: str
    label: str
    key: str


def buttons_for(rules: Rules) -> list[Button]:
    """An action that these rules never allow has no button."""
    buttons = [Button("hit", "Hit", "H"), Button("stand", "Stay", "S")]
    if rules.double_on != "none":
        buttons.append(Button("double", "Double", "D"))
    if rules.max_hands > 1:
        buttons.append(Button("split", "Split", "P"))
    if rules.surrender:
        buttons.append(Button("surrender", "Surrender", "R"))
    return buttons
