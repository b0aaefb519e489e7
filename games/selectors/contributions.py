"""What a settled bet adds to the running totals. Play and the audit both count with it."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from games.engine.cards import is_natural
from games.engine.settlement import WINNER, result_sign
from games.engine.state import Outcome
from games.models import Bet, Heat, Standing
from games.models.figures import Figures
from games.models.match import PARTS_IN_A_BET
from games.models.totals import ALL_TIME, EVERY_CASINO, Span
from games.strategy.grades import Grade

from .state import RoundState

BucketKey = tuple[int, str, datetime]


@dataclass
class Contribution:
    """One bet's part in the totals, at the moment that its round was settled."""

    bet: Bet
    settled_at: datetime
    dealt_at: datetime
    """Chooses the leaderboards' week. Otherwise a good hand could be left open until the next."""
    figures: Figures
    ranked: dict[str, float]
    """For the leaderboards: some of `Standing.SUMS`."""
    mistakes: tuple[Grade, ...] = ()

    @property
    def worst(self) -> float:
        return max((grade.cost for grade in self.mistakes), default=0)

    def spans(self) -> list[tuple[str, datetime]]:
        return [
            (Span.QUARTER, quarter_of(self.settled_at)),
            (Span.DAY, day_of(self.settled_at)),
            (Span.ALL, ALL_TIME),
        ]

    def buckets(self) -> list[BucketKey]:
        casinos = (EVERY_CASINO, self.bet.casino_id)
        return [(casino, span, start) for casino in casinos for span, start in self.spans()]

    def standings(self) -> list[Standing]:
        if not self.ranked:
            return []
        whose = {"player_id": self.bet.player_id, "by_bot": self.bet.placed_by_bot}
        starts = (week_of(self.dealt_at), ALL_TIME)
        return [Standing(**whose, start=start, **self.ranked) for start in starts]

    def heat(self) -> list[Heat]:
        where = {"player_id": self.bet.player_id, "casino": self.bet.casino_id}
        return [
            Heat(**where, span=span, start=start, cell=grade.cell, mistakes=1, cost=grade.cost)
            for grade in self.mistakes
            if grade.cell
            for span, start in self.spans()
        ]


def quarter_of(moment: datetime) -> datetime:
    return moment.replace(minute=moment.minute // 15 * 15, second=0, microsecond=0)


def day_of(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def week_of(moment: datetime) -> datetime:
    day = day_of(moment)
    return day - timedelta(day.weekday())


def contribution_of_cards(state: RoundState, index: int) -> Contribution:
    """What the cards decided."""
    bet = state.bets[index]
    seat = state.game.seats[index]
    outcomes = [hand.outcome for hand in seat.hands]
    winners = Counter(WINNER[outcome] for outcome in outcomes if outcome)
    streak = result_sign(seat.bet, seat.net, outcomes)
    figures = Figures(
        rounds=1,
        wins=winners["player"],
        losses=winners["dealer"],
        pushes=winners["push"],
        blackjacks=int(seat.hands[0].is_blackjack),
        busts=outcomes.count(Outcome.BUST),
        doubles=sum(hand.doubled for hand in seat.hands),
        splits=len(seat.hands) - 1,
        surrenders=outcomes.count(Outcome.SURRENDER),
        insurances=int(seat.insurance > 0),
        insurance_net=seat.insurance_net,
        initial_bets=seat.bet,
        wagered=seat.staked,
        net=seat.net,
        dealer_blackjacks=int(is_natural(state.game.dealer)),
        blackjacks_expected=_chance_of_blackjack(state.row.unseen),
        won_or_lost=abs(streak),
        biggest_win=max(seat.net, 0),
        first_streak=streak,
        streak=streak,
    )
    ranked = {"rounds": 1, "winnings": seat.net} if _is_ranked(state, bet) else {}
    return Contribution(bet, _settled_at(state), state.row.dealt_at, figures, dict(ranked))


def contribution_of_decisions(state: RoundState, index: int, edge: float) -> Contribution:
    """What the coach found. Only the player's own decisions can be mistakes.

    The skill board also counts moves made by the clock or for a leaver. Otherwise a player could
    sit out the hard hands.
    """
    bet = state.bets[index]
    graded = []
    own = []
    for decision in state.decisions:
        if decision.seat == bet.seat and decision.grade:
            grade = Grade.from_json(decision.grade)
            graded.append(grade)
            if decision.is_own:
                own.append(grade)
    mistakes = tuple(grade for grade in own if grade.cost)
    figures = Figures(
        house_edge=bet.amount * edge,
        decisions_value=bet.amount * sum(grade.against_book for grade in graded),
        decisions=len(own),
        mistakes=len(mistakes),
    )
    ranked: dict[str, float] = {}
    if graded and _is_ranked(state, bet) and not bet.hinted:
        ranked = {"decisions": len(graded), "given_up": sum(grade.given_up for grade in graded)}
    return Contribution(bet, _settled_at(state), state.row.dealt_at, figures, ranked, mistakes)


def parts_given_up(state: RoundState, bet: Bet) -> int:
    """What a match counts against a bet: every decision's cost, whoever made it for the seat."""
    grades = [each.grade for each in state.decisions if each.seat == bet.seat and each.grade]
    return sum(round(Grade.from_json(grade).cost * PARTS_IN_A_BET) for grade in grades)


def carried_to(state: RoundState) -> datetime | None:
    """When the round was settled, if that is in another quarter hour than its deal."""
    settled_at = _settled_at(state)
    return None if quarter_of(settled_at) == quarter_of(state.row.dealt_at) else settled_at


def _chance_of_blackjack(unseen: list[int]) -> float:
    aces = unseen[0]
    tens = unseen[9]
    cards = sum(unseen)
    return 2 * aces * tens / (cards * (cards - 1))


def _is_ranked(state: RoundState, bet: Bet) -> bool:
    return bet.amount > 0 and not state.row.custom


def _settled_at(state: RoundState) -> datetime:
    return (state.row.settled_at or state.row.dealt_at).astimezone(UTC)
