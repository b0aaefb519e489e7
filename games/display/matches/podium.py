"""The end of a table match: who stands on which step, the award, and what was luck."""

from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list

from games.display.amounts import percent, unsigned_money
from games.selectors.matches.podium import ResultView
from games.selectors.matches.standings import StandingView

STEPS = (1, 2, 3)


class Step(NamedTuple):
    rank: int
    standings: list[StandingView]


class Award(NamedTuple):
    winners: SafeString
    reason: str


class Podium(NamedTuple):
    headline: SafeString
    steps: list[Step]
    """A tie shares a step, and leaves out the one below."""
    award: Award | None
    results: list[ResultView]


def podium(results: list[ResultView]) -> Podium:
    steps = _steps([result.standing for result in results])
    return Podium(_headline(steps[0].standings), steps, _award(results), results)


def _steps(standings: list[StandingView]) -> list[Step]:
    """Bots are ranked apart, so they have the steps only when nobody else is ranked."""
    ranked = [each for each in standings if each.rank]
    contenders = [each for each in ranked if not each.bot] or ranked
    steps = [Step(rank, [each for each in contenders if each.rank == rank]) for rank in STEPS]
    return [step for step in steps if step.standings]


def _headline(winners: list[StandingView]) -> SafeString:
    if len(winners) > 2:
        return format_html("{} players share the win", len(winners))
    if len(winners) == 2:
        return format_html("{} share the win", _names(winners))
    return format_html("{} {}!", _names(winners), "win" if winners[0].is_you else "wins")


def _names(standings: list[StandingView]) -> SafeString:
    """A name that is written from right to left must not reorder its neighbours."""
    others = [each for each in standings if not each.is_you]
    names = [format_html('<bdi class="name">{}</bdi>', each.label) for each in others]
    if len(others) < len(standings):
        names.insert(0, mark_safe("You"))
    return mark_safe(get_text_list(list(names), "and"))


def _award(results: list[ResultView]) -> Award | None:
    best = [result for result in results if result.decided_best]
    if not best:
        return None
    standings = [result.standing for result in best]
    cost_of_a_round = standings[0].given_up / standings[0].rounds
    if cost_of_a_round:
        cost = percent(cost_of_a_round) if cost_of_a_round >= 0.001 else "under 0.1%"
        reason = (
            f"Mistakes cost {cost} of a bet in an average round, "
            "the least of the people who made a decision."
        )
    else:
        decisions = sum(result.decisions for result in best)
        between_them = " in all" if len(best) > 1 else ""
        reason = f"{decisions} decision{pluralize(decisions)}{between_them}, and not one mistake."
    return Award(_names(standings), reason)


def luck_in_words(result: ResultView) -> SafeString:
    """Three amounts that add up to the net."""
    outcome = _amount(result.standing.net, "Won {}.", "Lost {}.", "Broke even.")
    luck = _amount(
        result.luck, "Good luck brought {}.", "Bad luck took {}.", "Luck made no difference."
    )
    edge = _amount(result.house_edge, " The rules gave {}.", " The house edge took {}.", "")
    skill = _amount(
        result.skill,
        " Beating basic strategy gained {}.",
        " Straying from basic strategy cost {}.",
        "",
    )
    return format_html("{} <b>{}</b>{}{}", outcome, luck, edge, skill)


def _amount(cents: int, if_gained: str, if_lost: str, if_nothing: str) -> str:
    if cents == 0:
        return if_nothing
    sentence = if_gained if cents > 0 else if_lost
    return sentence.format(unsigned_money(cents))
