"""A player's rounds of the counting drills, and the best of them."""

from typing import NamedTuple

from games.models import DrillRun, Player
from games.strategy.counting import HI_LO


class Progress(NamedTuple):
    runs: list[DrillRun]
    """The finished runs of one series, the oldest first."""

    @property
    def best(self) -> DrillRun | None:
        """Of equals, the earliest."""
        eligible = [run for run in self.runs if run.right and not run.lost_its_time]
        return max(eligible, key=lambda run: run.merit, default=None)


def progress_in(player: Player | None, like: DrillRun) -> Progress:
    """The series that `like` belongs to. It need not have been saved."""
    if player is None:
        return Progress([])
    runs = player.drill_runs.filter(drill=like.drill, is_timed=like.is_timed)
    finished = runs.exclude(finished_at=None).order_by("finished_at", "pk")
    return Progress([run for run in finished if run.series == like.series])


def find_run(player: Player | None, drill: str, run_id: int) -> DrillRun | None:
    if player is None:
        return None
    return player.drill_runs.filter(drill=drill, pk=run_id).first()


def latest_run(player: Player | None, drill: str, *, is_timed: bool) -> DrillRun | None:
    if player is None:
        return None
    return player.drill_runs.filter(drill=drill, is_timed=is_timed).order_by("pk").last()


def next_run(player: Player | None, drill: str, decks: int, *, is_timed: bool) -> DrillRun:
    """An unsaved run in the player's system."""
    system = player.count_system if player else HI_LO.key
    return DrillRun(drill=drill, count_system=system, decks=decks, is_timed=is_timed)
