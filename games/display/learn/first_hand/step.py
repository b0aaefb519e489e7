"""One stop of the guided first hand, and what it says to a press of the wrong button."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.display.coaching import LABELS
from games.engine.legality import objection
from games.engine.moves import Action
from games.engine.state import Round


@dataclass(frozen=True)
class Step:
    name: str
    """What stands for it in the address."""
    title: str
    words: str
    round: Round | None
    play: Action | None = None
    """The action that leads on. A step without one has a single button, labelled `onward`."""
    onward: str = "Deal"
    why_not: Mapping[Action, str] = field(default_factory=dict)
    """For the other actions that some rules allow here, apart from surrender."""
    footnote: str = ""


def why_not_here(step: Step, action: Action) -> str:
    if step.round is None or step.play is None:
        return "There is nothing to decide just now."
    if refusal := objection(step.round, 0, action):
        reason = str(refusal)
    elif action is Action.SURRENDER:
        reason = "Surrender is for the very worst hands, and this is not one."
    else:
        reason = step.why_not[action]
    return f"{reason} Press {LABELS[step.play]}."
