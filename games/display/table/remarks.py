"""What the coach says at the table. If it fails, the table is shown without it."""

import logging
from dataclasses import dataclass, field

from games.display.amounts import signed
from games.display.coaching import LABELS, verdict, worth
from games.engine.moves import Action
from games.engine.shoe import is_spent
from games.models import Decision, Player
from games.selectors.coach import grading
from games.selectors.public.round import RoundView
from games.selectors.public.table import TableView, YouView
from games.strategy.counting import System, running_count, true_count
from games.strategy.position import Unseen
from games.strategy.values import best_of, dealer_bust_chance, is_approximate

from .practice import practice_remark

logger = logging.getLogger(__name__)


@dataclass
class Remarks:
    values: dict[str, str] = field(default_factory=dict)
    best: str = ""
    hint: str = ""
    spoken: str = ""
    """The values in one line, for screen readers."""
    verdict: str = ""
    line: str = ""
    count: tuple[str, str] | None = None


def remarks(table: TableView, viewer: Player | None) -> Remarks:
    said = Remarks()
    round_ = table.round
    you = table.you
    if you and table.practice:  # The coach knows the cards left, and would give the count away.
        said.verdict, said.line = practice_remark(table, table.practice)
        return said
    if not (viewer and round_ and you):
        return said
    try:
        hints_are_on = viewer.coach == Player.Coach.BEFORE and not table.match
        wants_hint = hints_are_on and you.in_round and you.legal
        if wants_hint and you.hinted:
            _add_hint(said, round_, you)
        elif wants_hint:
            said.hint = "Hints begin with the next round."
        elif viewer.coach != Player.Coach.OFF:
            _add_verdict(said, round_)
        if viewer.shows_count and not table.match:
            said.count = _count(table, round_, viewer.system)
    except Exception:
        logger.exception("The coach failed.")
    return said


def _add_hint(said: Remarks, round_: RoundView, you: YouView) -> None:
    seat = [each.seat for each in round_.seats].index(you.seat)
    hand = round_.turn.hand if round_.turn else 0
    situation = grading.situation(round_, seat, hand, you.balance, None)
    values = situation.values() if round_.turn else situation.insurance_values(you.max_insurance)
    spoken = []
    for action, value in values.items():
        words = worth(value, situation.bet)
        is_rough = action is Action.SPLIT and is_approximate(situation.position)
        said.values[action] = _to_fit_a_button(words, is_rough=is_rough)
        spoken.append(f"{LABELS[action]} {'about ' if is_rough else ''}{words}")
    said.spoken = ", ".join(spoken)
    said.best = best_of(values)
    if round_.turn:
        bust = dealer_bust_chance(situation.position)
        said.hint = f"Best: {LABELS[said.best]}. The dealer busts {bust:.0%} of the time."


def _to_fit_a_button(value: str, *, is_rough: bool) -> str:
    """Thousands of dollars go without their cents."""
    if "," in value:
        value = value.partition(".")[0]
    return f"≈{value}" if is_rough else value


def _add_verdict(said: Remarks, round_: RoundView) -> None:
    seat = round_.yours.seat if round_.yours else None
    own = [made for made in round_.actions if made.seat == seat]
    if not own:
        return
    last = own[-1]
    if last.by == Decision.By.CLOCK:
        said.verdict = "book"
        said.line = "Time ran out, so the clock moved for you."
    elif last.is_own and last.grade:
        said.verdict = last.grade.verdict
        said.line = verdict(last.grade, last.bet)


def _count(table: TableView, round_: RoundView, system: System) -> tuple[str, str]:
    """The running and the true count. Both are 0 once the next round is due from a new shoe."""
    decks = round_.rules.decks
    unseen = grading.unseen_at(round_)
    if round_.settled and _shuffle_is_due(table, decks, unseen):
        return "0", "0"
    true = f"{true_count(decks, unseen, system):+z.1f}"
    return signed(running_count(decks, unseen, system)), true.replace("-", "−")


def _shuffle_is_due(table: TableView, decks: int, unseen: Unseen) -> bool:
    """Assumes that everyone who is seated will bet."""
    if table.shoe is None or table.rules.decks != decks:
        return True
    pips_left = sum(pips * count for pips, count in enumerate(unseen, start=1))
    return is_spent(table.rules, sum(unseen), pips_left, len(table.players))
