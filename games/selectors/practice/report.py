"""A practice shoe's report, which grades the count, the bets and the index plays apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.rules import Rules
from games.engine.shoe import is_spent
from games.models import Bet, LedgerEntry, Player, Round
from games.models.practice import PracticeSetup, PracticeState, Score
from games.selectors.coach.grading import unseen_at
from games.selectors.coach.review import review_of
from games.selectors.public.round import RoundView, round_view
from games.selectors.snapshot import snapshot
from games.selectors.state import round_state, with_play

from .bets import Earnings, GradedBet, earnings_of, grade_bet
from .count import Stretch, stretches_of
from .marks import Mark
from .plays import GradedPlay, PlayGrader


@dataclass(frozen=True)
class Report:
    setup: PracticeSetup
    rules: Rules
    is_whole: bool
    """Whether the shoe was dealt to its end."""
    stretches: list[Stretch]
    bets: list[GradedBet]
    plays: list[GradedPlay]
    earnings: Earnings

    @property
    def scores(self) -> dict[str, Score]:
        right_answers = sum(not stretch.error for stretch in self.stretches)
        return {
            "count": Score(right_answers, len(self.stretches)),
            "bets": _score(self.bets),
            "plays": _score(self.plays),
        }


def read_report(shoe_id: str, player: Player, practice: PracticeState) -> Report:
    """For a shoe whose last count has been given. It may have to compute the indices."""
    setup = practice.setup
    with snapshot():
        rows = Round.objects.filter(shoe=shoe_id, settled_at__isnull=False).order_by("start")
        rounds = [round_view(round_state(row), player) for row in with_play(rows)]
        own_bets = Bet.objects.filter(round__in=[each.id for each in rounds], player=player)
        decisions = review_of(own_bets).decisions
        stakes = LedgerEntry.objects.filter(bet__in=own_bets, kind=LedgerEntry.Kind.BET)
        stakes_by_round = stakes.values_list("bet__round", "balance", "amount")
        funds = {round_id: balance - amount for round_id, balance, amount in stakes_by_round}
    stretches = stretches_of(rounds, practice)
    errors = {each.id: stretch.error for stretch in stretches for each in stretch.rounds}
    grader = PlayGrader(rounds[0].rules, setup)
    bets = []
    plays: list[GradedPlay] = []
    for number, round_ in enumerate(rounds, start=1):
        error = errors[round_.id]
        bets.append(grade_bet(number, round_, setup, error=error, funds=funds[round_.id]))
        plays += grader.grade_round(number, round_, error)
    earnings = earnings_of(bets, flat_bet=min(setup.bets), decisions=decisions)
    return Report(
        setup, rounds[0].rules, _ends_a_shoe(rounds[-1]), stretches, bets, plays, earnings
    )


def _score(graded: Sequence[GradedBet | GradedPlay]) -> Score:
    return Score(sum(each.mark is not Mark.WRONG for each in graded), len(graded))


def _ends_a_shoe(round_: RoundView) -> bool:
    unseen = unseen_at(round_)
    pips_left = sum(pips * count for pips, count in enumerate(unseen, start=1))
    return is_spent(round_.rules, sum(unseen), pips_left, len(round_.seats))
