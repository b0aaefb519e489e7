"""The daily in words: the lobby's card, and a result to share."""

import textwrap

from django.template.defaultfilters import date, pluralize

from games.selectors.matches.daily import DailyCard, DayView, Progress
from games.selectors.matches.rounds import PlayedRound
from games.selectors.matches.standings import MatchView, StandingView

from .scores import Ranking, bets, rankings, rounds_right

MARKS_IN_A_LINE = 10
LEADERS = 10
PROGRESS = {
    Progress.NOT_ENTERED: "not played",
    Progress.IN_PROGRESS: "unfinished",
    Progress.DONE: "played",
}


def days(streak: int) -> str:
    return f"{streak:,} day{pluralize(streak)}"


def day_in_words(day: DayView) -> str:
    return f"{date(day.day, 'l')}: {PROGRESS[day.progress]}"


def card_line(daily: DailyCard) -> str:
    today = daily.today
    lines = {
        Progress.NOT_ENTERED: f"The same {daily.rounds} for everyone.",
        Progress.IN_PROGRESS: f"{today.rounds} of {daily.rounds} played.",
        Progress.DONE: "Done for today.",
    }
    streak = f" Your streak: {days(daily.streak)}." if daily.streak else ""
    return lines[today.progress] + streak


def leaders_and_you(standings: list[StandingView]) -> list[Ranking]:
    def shortened(rows: list[StandingView]) -> list[StandingView]:
        return rows[:LEADERS] + [row for row in rows[LEADERS:] if row.is_you]

    return [Ranking(each.title, shortened(each.rows)) for each in rankings(standings)]


def share_text(match: MatchView, rounds: list[PlayedRound], streak: int, link: str) -> str:
    """It says which rounds were right, and nothing of a card, a play or a hand's outcome."""
    given_up = sum(played.given_up for played in rounds)
    cost = f"{bets(given_up)} bets given up" if given_up else "nothing given up"
    marks = "".join("✓" if played.is_right else "✗" for played in rounds)
    lines = [
        f"Blackjack daily, {date(match.day, 'j M Y')}",
        f"{rounds_right(rounds)}/{match.rounds} right, {cost}",
        *textwrap.wrap(marks, MARKS_IN_A_LINE),
    ]
    if streak > 1:
        lines.append(f"Streak: {days(streak)}")
    return "\n".join([*lines, link])
