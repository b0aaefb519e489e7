"""Where a player stands with the daily. Nothing here makes one."""

from dataclasses import dataclass
from datetime import UTC, date, timedelta
from enum import StrEnum

from django.utils import timezone

from games.models import Entrant, Match, Player

DAILY_ROUNDS = 20
DAYS_SHOWN = 7


class Progress(StrEnum):
    NOT_ENTERED = "not_entered"
    IN_PROGRESS = "in_progress"
    """On an earlier day, it was left unfinished."""
    DONE = "done"


@dataclass(frozen=True)
class DayView:
    day: date
    progress: Progress
    match: str | None = None
    table: str | None = None
    rounds: int = 0
    given_up: float = 0


@dataclass(frozen=True)
class DailyCard:
    streak: int
    """Days in a row with every round played, up to today or, until today's is done, yesterday."""
    week: list[DayView]
    """The last seven days, today last."""

    @property
    def today(self) -> DayView:
        return self.week[-1]

    @property
    def rounds(self) -> int:
        return DAILY_ROUNDS


def utc_today() -> date:
    return timezone.localdate(timezone=UTC)


def daily_id(day: date) -> str | None:
    """None if nobody has asked for that day's."""
    return Match.objects.filter(day=day).values_list("pk", flat=True).first()


def read_daily_card(player: Player | None) -> DailyCard:
    """One query, and none for a stranger."""
    today = utc_today()
    played = _days_played(player) if player else {}
    days = [today - timedelta(days_ago) for days_ago in reversed(range(DAYS_SHOWN))]
    week = [played.get(day) or DayView(day, Progress.NOT_ENTERED) for day in days]
    done = {day for day, view in played.items() if view.progress is Progress.DONE}
    latest = today if today in done else today - timedelta(1)
    streak = 0
    while latest - timedelta(streak) in done:
        streak += 1
    return DailyCard(streak, week)


def _days_played(player: Player) -> dict[date, DayView]:
    entries = Entrant.objects.filter(player=player, match__day__isnull=False)
    wanted = ("match__day", "match__rounds", "table", "rounds", "parts_given_up")
    days = {}
    for entry in entries.select_related("match").only(*wanted):
        day = entry.match.day
        assert day
        progress = Progress.DONE if entry.rounds >= entry.match.rounds else Progress.IN_PROGRESS
        days[day] = DayView(
            day, progress, entry.match_id, entry.table_id, entry.rounds, entry.given_up
        )
    return days
