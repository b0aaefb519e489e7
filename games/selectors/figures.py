"""What a settled bet adds to the running totals. Play, the demo and the audit all count with it."""

from collections import Counter
from dataclasses import dataclass, fields
from datetime import UTC, datetime, timedelta
from typing import Any

from games.engine.cards import is_natural
from games.engine.settlement import WINNER, lead
from games.engine.state import Outcome
from games.models import Bet, Heat, Standing
from games.models.totals import ALL_TIME, EVERY_CASINO, Span
from games.strategy.grades import Grade

from .state import RoundState


@dataclass
class Figures:
    """Wins, losses and pushes count hands. Streaks count rounds, and a push does not end one."""

    rounds: int = 0
    wins: int = 0
    losses: int = 0
    pushes: int = 0
    blackjacks: int = 0
    busts: int = 0
    doubles: int = 0
    splits: int = 0
    surrenders: int = 0
    insurances: int = 0
    insurance_net: int = 0
    initial_bets: int = 0
    wagered: int = 0
    net: int = 0
    dealer_blackjacks: int = 0
    blackjacks_expected: float = 0
    house_edge: float = 0
    decisions_value: float = 0
    decisions: int = 0
    mistakes: int = 0
    unpushed: int = 0
    # The rest are not sums. A streak of losses is negative.
    biggest_win: int = 0
    longest_wins: int = 0
    longest_losses: int = 0
    first_streak: int = 0
    streak: int = 0

    @property
    def accuracy(self) -> float | None:
        """The share of the player's own decisions that were the best play or the book's."""
        return 1 - self.mistakes / self.decisions if self.decisions else None

    def add(self, later: "Figures") -> None:
        if later.unpushed:
            self._extend_streaks(later)
        self.biggest_win = max(self.biggest_win, later.biggest_win)
        ours, theirs = vars(self), vars(later)
        for name in SUMS:
            ours[name] += theirs[name]

    def _extend_streaks(self, later: "Figures") -> None:
        joined = later.first_streak + (self.streak if self.streak * later.first_streak > 0 else 0)
        if abs(self.first_streak) == self.unpushed and self.first_streak * joined >= 0:
            self.first_streak = joined
        self.streak = joined if abs(later.streak) == later.unpushed else later.streak
        self.longest_wins = max(self.longest_wins, later.longest_wins, joined)
        self.longest_losses = max(self.longest_losses, later.longest_losses, -joined)

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}


_NAMES = [field.name for field in fields(Figures)]
SUMS = _NAMES[: _NAMES.index("biggest_win")]
BucketKey = tuple[int, str, datetime]


@dataclass
class Entry:
    """One bet's part in the totals, at the moment that its round was settled."""

    bet: Bet
    at: datetime
    figures: Figures
    ranked: dict[str, float]
    """For the leaderboards: some of `Standing.SUMS`."""
    mistakes: tuple[Grade, ...] = ()

    @property
    def worst(self) -> float:
        return max((grade.cost for grade in self.mistakes), default=0)

    def spans(self) -> list[tuple[str, datetime]]:
        quarter = self.at.replace(minute=self.at.minute // 15 * 15, second=0, microsecond=0)
        return [(Span.QUARTER, quarter), (Span.DAY, day_of(self.at)), (Span.ALL, ALL_TIME)]

    def buckets(self) -> list[BucketKey]:
        casinos = (EVERY_CASINO, self.bet.casino_id)
        return [(casino, span, start) for casino in casinos for span, start in self.spans()]

    def standings(self) -> list[Standing]:
        starts = (week_of(self.at), ALL_TIME) if self.ranked else ()
        player, by_bot = self.bet.player_id, self.bet.by_bot
        return [Standing(player_id=player, start=s, by_bot=by_bot, **self.ranked) for s in starts]

    def heat(self) -> list[Heat]:
        where = {"player_id": self.bet.player_id, "casino": self.bet.casino_id}
        return [
            Heat(**where, span=span, start=start, cell=grade.cell, mistakes=1, cost=grade.cost)
            for grade in self.mistakes
            if grade.cell
            for span, start in self.spans()
        ]


def day_of(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def week_of(moment: datetime) -> datetime:
    return (day := day_of(moment)) - timedelta(day.weekday())


def played(state: RoundState, index: int) -> Entry:
    """What the cards decided."""
    bet, seat, unseen = state.bets[index], state.game.seats[index], state.row.unseen
    outcomes = [hand.outcome for hand in seat.hands]
    winners = Counter(WINNER[outcome] for outcome in outcomes if outcome)
    streak, cards = lead(seat.bet, seat.net, outcomes), sum(unseen)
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
        blackjacks_expected=2 * unseen[0] * unseen[9] / (cards * (cards - 1)),
        unpushed=abs(streak),
        biggest_win=max(seat.net, 0),
        first_streak=streak,
        streak=streak,
    )
    ranked = {"rounds": 1, "winnings": seat.net} if seat.bet and not state.row.custom else {}
    return Entry(bet, _settled_at(state), figures, dict(ranked))


def coached(state: RoundState, index: int, edge: float) -> Entry:
    """What the coach found. Every decision counts towards the money, and only own ones as skill."""
    bet = state.bets[index]
    graded = [
        (a, Grade.from_json(a.grade)) for a in state.actions if a.seat == bet.seat and a.grade
    ]
    own = [(a, grade) for a, grade in graded if a.is_own]
    mistakes = tuple(grade for _, grade in own if grade.cost)
    figures = Figures(
        house_edge=bet.amount * edge,
        decisions_value=bet.amount * sum(grade.against_book for _, grade in graded),
        decisions=len(own),
        mistakes=len(mistakes),
    )
    unaided = [grade.given_up for action, grade in own if not action.hinted]
    ranked = {"decisions": len(unaided), "given_up": sum(unaided)} if unaided else {}
    return Entry(bet, _settled_at(state), figures, ranked, mistakes)


def _settled_at(state: RoundState) -> datetime:
    return (state.row.settled_at or state.row.dealt_at).astimezone(UTC)


class Recount:
    """One player's totals, added up in memory from entries in the order they were settled."""

    def __init__(self) -> None:
        self.totals: dict[BucketKey, Figures] = {}
        self.standings: dict[tuple[Any, ...], Standing] = {}
        self.heat: dict[tuple[Any, ...], Heat] = {}

    def add(self, entry: Entry) -> None:
        for key in entry.buckets():
            if key not in self.totals:
                self.totals[key] = Figures()
            self.totals[key].add(entry.figures)
        for standing in entry.standings():
            _sum_into(self.standings, standing)
        for heat in entry.heat():
            _sum_into(self.heat, heat)


def key_of(row: Standing | Heat) -> tuple[Any, ...]:
    return tuple(getattr(row, name) for name in row.KEY if name != "player")


def _sum_into(rows: dict[tuple[Any, ...], Any], row: Standing | Heat) -> None:
    if (total := rows.setdefault(key_of(row), row)) is not row:
        for name in row.SUMS:
            setattr(total, name, getattr(total, name) + getattr(row, name))
