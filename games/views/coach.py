"""What the coach says at the table. If it fails, the table is shown without it."""

import logging
from dataclasses import dataclass, field

from django import forms

from games.engine.cards import DECK
from games.engine.moves import Action
from games.models import Action as ActionRow
from games.models import Player
from games.selectors import coaching
from games.selectors.books import is_ready
from games.selectors.public_round import RoundView
from games.selectors.public_table import TableView, YouView
from games.strategy.counting import running_count, true_count
from games.strategy.values import best_of, dealer_bust_chance, is_approximate
from games.templatetags.coaching import LABELS, verdict, worth

logger = logging.getLogger(__name__)


class CoachForm(forms.Form):
    coach = forms.ChoiceField(choices=Player.Coach.choices)
    shows_count = forms.BooleanField(required=False)


@dataclass
class Remarks:
    values: dict[str, str] = field(default_factory=dict)
    best: str = ""
    hint: str = ""
    spoken: str = ""
    verdict: str = ""
    line: str = ""
    count: tuple[str, str] | None = None


def remarks(table: TableView, viewer: Player | None) -> Remarks:
    said, round_, you = Remarks(), table.round, table.you
    if not (viewer and round_ and you):
        return said
    try:
        if viewer.coach == Player.Coach.BEFORE and you.in_round and you.legal:
            _hint(said, round_, you)
        elif viewer.coach != Player.Coach.OFF:
            _judge(said, round_)
        if viewer.shows_count:
            said.count = _count(table, round_)
    except Exception:
        logger.exception("The coach failed.")
    return said


def _hint(said: Remarks, round_: RoundView, you: YouView) -> None:
    seat = [each.seat for each in round_.seats].index(you.seat)
    now = coaching.situation(
        round_, seat, round_.turn.hand if round_.turn else 0, you.balance, None
    )
    values = now.values() if round_.turn else now.insurance_values(you.max_insurance)
    said.values = {action: worth(value, now.bet) for action, value in values.items()}
    if Action.SPLIT in values and is_approximate(now.position):
        said.values[Action.SPLIT] = f"about {said.values[Action.SPLIT]}"
    said.best = best_of(values)
    said.spoken = ", ".join(f"{LABELS[action]} {said.values[action]}" for action in values)
    if round_.turn:
        bust = dealer_bust_chance(now.position)
        said.hint = f"Best: {LABELS[said.best]}. The dealer busts {bust:.0%} of the time."


def _judge(said: Remarks, round_: RoundView) -> None:
    seat = round_.yours.seat if round_.yours else None
    own = [(n, made) for n, made in enumerate(round_.actions) if made.seat == seat]
    if own and own[-1][1].by == ActionRow.By.CLOCK:
        said.verdict, said.line = "book", "Time ran out, so the clock moved for you."
    elif own and own[-1][1].is_own and is_ready(round_.rules):
        index, made = own[-1]
        # A push can be rendered before the grade is stored.
        grade = made.grade or coaching.grade(round_, index)
        said.verdict, said.line = grade.verdict, verdict(grade, made.bet)


def _count(table: TableView, round_: RoundView) -> tuple[str, str]:
    """Back to 0 once the next round is known to come from a new shoe."""
    decks, unseen = round_.rules.decks, coaching.unseen_at(round_)
    spent = 1 - sum(unseen) / (decks * len(DECK)) >= table.rules.penetration
    if round_.settled and (spent or table.shoe is None):
        return "0", "0"
    running, true = running_count(decks, unseen), true_count(decks, unseen)
    return f"{running:+}".replace("+0", "0").replace("-", "−"), f"{true:+z.1f}".replace("-", "−")
