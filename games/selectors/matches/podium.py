"""How a finished table match went."""

from dataclasses import dataclass

from django.db.models import Count

from games.models import Bet, Decision, Match, Player

from .standings import StandingView, standings_of


@dataclass(frozen=True)
class ResultView:
    standing: StandingView
    stacks: list[int]
    """At the start, and after each round that the table played."""
    decisions: int
    """Those that the player made themselves."""
    decided_best: bool
    """The award: of those who decided anything, the least given up in a round. It may be shared."""
    house_edge: int
    skill: int
    """What the decisions added to basic strategy's result. It is mostly negative."""
    luck: int
    """The rest. With `house_edge` and `skill` it adds up to the net, in cents."""


def read_podium(match_id: str, viewer: Player | None) -> list[ResultView]:
    """In the order of the standings. Raises `Match.DoesNotExist` until the match is finished."""
    finished = Match.objects.filter(format=Match.Format.TABLE, finished_at__isnull=False)
    match = finished.get(pk=match_id)
    standings = standings_of(match, viewer)
    dealt = Bet.objects.filter(table__match=match, round__isnull=False)
    bets = list(dealt.select_related("wallet").order_by("pk"))
    decisions = _own_decisions_by_seat(match)
    cost_of_a_round = {
        each.number: each.given_up / each.rounds for each in standings if each.number in decisions
    }
    least_cost = min(cost_of_a_round.values(), default=0)
    rounds_played = max((each.rounds for each in standings), default=0)
    edge = _edge(bets)
    results = []
    for standing in standings:
        own = [bet for bet in bets if bet.seat == standing.number]
        house_edge = round(edge * sum(bet.amount for bet in own))
        skill = round(sum(bet.decision_value for bet in own))
        result = ResultView(
            standing=standing,
            stacks=_stacks(match.chips, own, rounds_played),
            decisions=decisions.get(standing.number, 0),
            decided_best=cost_of_a_round.get(standing.number) == least_cost,
            house_edge=house_edge,
            skill=skill,
            luck=standing.net - house_edge - skill,
        )
        results.append(result)
    return results


def _own_decisions_by_seat(match: Match) -> dict[int, int]:
    own = Decision.objects.filter(round__table__match=match, by__in=Decision.OWN)
    return dict(own.order_by().values_list("seat").annotate(Count("pk")))


def _edge(bets: list[Bet]) -> float:
    """The coach reviews no computer's bet, but the edge is the same for every seat."""
    for bet in bets:
        if bet.amount and not bet.wallet.is_computer:
            return (bet.expected_net or 0) / bet.amount
    return 0


def _stacks(chips: int, bets: list[Bet], rounds_played: int) -> list[int]:
    stacks = [chips]
    for bet in bets:
        stacks.append(stacks[-1] + (bet.net or 0))
    rounds_sat_out = rounds_played - len(bets)
    return stacks + stacks[-1:] * rounds_sat_out
