"""A table's rows joined to the engine. These hold secrets: only their public views go out."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from games.engine import play
from games.engine import state as engine
from games.engine.errors import IllegalAction
from games.engine.rules import Rules
from games.models import Bet, Decision, Entrant, Match, Player, Round, Seat, Shoe, Table, Wallet
from games.models.compiled_sql import Query
from games.models.seat import seat_held_for

from .match_state import MatchState


@dataclass
class RoundState:
    row: Round
    bets: list[Bet]
    """In seat order: a bet's place in the list is its seat's index in `game`."""
    decisions: list[Decision]
    game: engine.Round

    def bet_from(self, wallet: Wallet) -> Bet | None:
        return next((bet for bet in self.bets if bet.wallet_id == wallet.pk), None)


class IdleSeat(NamedTuple):
    seat: Seat
    held_until: datetime


@dataclass
class TableState:
    table: Table
    seats: list[Seat]
    round: RoundState | None
    match: MatchState | None = field(default=None, kw_only=True)

    @property
    def live_round(self) -> RoundState | None:
        return self.round if self.round and not self.round.game.settled else None

    @property
    def live_shoe(self) -> Shoe | None:
        return self.round.row.shoe if self.round and not self.round.row.shoe.retired_at else None

    @property
    def shoes_used(self) -> int:
        return self.round.row.shoe.number if self.round else 0

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.wallet.is_computer]

    @property
    def computers(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.wallet.is_computer]

    @property
    def host(self) -> Seat | None:
        """The person who has sat longest. Seats are made under the table's lock, so keys rise."""
        if self.match:  # A match has a host of its own, who has no powers at its tables.
            return None
        return min(self.people, key=lambda seat: seat.pk, default=None)

    @property
    def free_seats(self) -> set[int]:
        return set(range(1, self.table.seat_count + 1)) - {seat.number for seat in self.seats}

    @property
    def waiting_bets(self) -> list[Bet]:
        return [seat.waiting_bet for seat in self.seats if seat.waiting_bet]

    @property
    def everyone_has_bet(self) -> bool:
        """Computers are not waited for: they bet at the deal."""
        people = self.people
        return bool(people) and all(seat.waiting_bet for seat in people)

    @property
    def wallets_in_play(self) -> dict[int, Wallet]:
        """By key: those of the seats, and of leavers whose hands are still to be paid."""
        wallets = {seat.wallet_id: seat.wallet for seat in self.seats}
        if self.live_round:
            wallets |= {bet.wallet_id: bet.wallet for bet in self.live_round.bets}
        return wallets

    def check_visible_to(self, viewer: Player | None) -> None:
        if self.match and self.match.hides_table_from(viewer):
            raise Table.DoesNotExist

    def seat_of(self, player: Player | None) -> Seat | None:
        if player is None:
            return None
        return next((seat for seat in self.seats if seat.player_id == player.pk), None)

    def seat_numbered(self, number: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_behind(self, bet: Bet) -> Seat | None:
        """None once its player has left, even if they have sat down again since."""
        return next((seat for seat in self.seats if seat.last_bet_id == bet.pk), None)

    def idlest_seat(self) -> IdleSeat | None:
        """The seat that a newcomer to a full table would get first. A solo seat is never lost."""
        if self.table.seat_count == 1 or self.match:
            return None
        idle = []
        for seat in self.people:
            since = self._free_to_bet_since(seat)
            if since:
                idle.append(IdleSeat(seat, since + seat_held_for()))
        return min(idle, key=lambda each: each.held_until, default=None)

    def _free_to_bet_since(self, seat: Seat) -> datetime | None:
        """None for a seat that has bet, or has had no chance to since it last did or sat down."""
        if seat.waiting_bet:
            return None
        if self.round is None:
            return seat.idle_since
        row = self.round.row
        played = any(bet.pk == seat.last_bet_id for bet in self.round.bets)
        if not played and seat.idle_since < row.dealt_at:
            return seat.idle_since
        return max(seat.idle_since, row.settled_at) if row.settled_at else None

    def objection_to_betting(self, seat: Seat) -> IllegalAction | None:
        if self.live_round:
            return IllegalAction("Bets open again when this round is over.")
        if seat.waiting_bet:
            return IllegalAction("Your bet is already placed.")
        practice = self.table.practice
        if practice and practice.is_asking:
            return IllegalAction("Give the running count first, on the table's page.")
        if practice and practice.is_over:
            return IllegalAction("This shoe is over. Have it graded first, on the table's page.")
        return self.match.objection_to_betting(seat) if self.match else None

    def objection_to_retiring(self) -> IllegalAction | None:
        if self.match:
            return IllegalAction("A match's shoe cannot be retired. Its end shows every seed.")
        if len(self.people) > 1:
            return IllegalAction("Only a player who is alone at the table can retire its shoe.")
        if self.live_round:
            return IllegalAction("The shoe can be retired when this round is over.")
        if self.live_shoe is None:
            return IllegalAction("No shoe is in use. The next deal shuffles one.")
        return None

    def objection_to_acting(self, seat: Seat) -> IllegalAction | None:
        if self.live_round is None:
            return IllegalAction("No round is in play.")
        if all(bet.pk != seat.last_bet_id for bet in self.live_round.bets):
            return IllegalAction("You play from the next round.")
        return None

    def place_in_round(self, seat: Seat) -> tuple[RoundState, int]:
        """The round in play, and the seat's index in it."""
        refusal = self.objection_to_acting(seat)
        if refusal:
            raise refusal
        assert self.round
        return self.round, [bet.pk for bet in self.round.bets].index(seat.last_bet_id or 0)


# Dates are the slowest columns to read, and a move has no use for those deferred here.
_OWNER_DATES = ("wallet__player__last_login", "wallet__player__date_joined")
_TABLE = Query(
    lambda key: (
        Table.objects.filter(pk=key)
        .select_related("casino", "last_round__shoe")
        .defer("last_round__shoe__shuffled_at")
    ),
    "id",
)
_SEATS = Query(
    lambda key: (
        Seat.objects.filter(table=key)
        .select_related("wallet__player", "last_bet")
        .defer("last_bet__played_at", *_OWNER_DATES)
    ),
    "id",
)
_BETS = Query(lambda key: Bet.objects.filter(round=key).defer("played_at"), "id")
_DECISIONS = Query(lambda key: Decision.objects.filter(round=key), "id")
_MATCH = Query(lambda key: Match.objects.filter(pk=key), "id")
_ENTRANTS = Query(lambda key: Entrant.objects.filter(table=key).order_by("number"), "id")


def load_table(table_id: str) -> TableState:
    """Takes several queries, so call it under the table's lock or in a snapshot.

    A wallet is one instance, which its seat and its bets share, so it has one balance. So is a bet.
    """
    table = _TABLE.first(table_id)
    if table is None:
        raise Table.DoesNotExist
    seats = _SEATS(table_id)
    for seat in seats:
        seat.player = seat.wallet.player
        if seat.last_bet:
            seat.last_bet.wallet = seat.wallet
    match = _load_match(table) if table.match_id else None
    row = table.last_round
    if row is None:
        return TableState(table, seats, None, match=match)
    row.casino = table.casino
    bets = _BETS(row.pk)
    _attach_wallets(bets, seats)
    _attach_last_bets(bets, seats)
    return TableState(table, seats, rebuild(row, bets, _DECISIONS(row.pk)), match=match)


def _load_match(table: Table) -> MatchState:
    (match,) = _MATCH(table.match_id)
    match.casino = table.casino
    table.match = match
    entrants = {entrant.wallet_id: entrant for entrant in _ENTRANTS(table.pk)}
    return MatchState(match, entrants, match.has_ended(timezone.now()))


def _attach_wallets(bets: list[Bet], seats: list[Seat]) -> None:
    wallets = {seat.wallet_id: seat.wallet for seat in seats}
    leavers = {bet.wallet_id for bet in bets} - wallets.keys()
    if leavers:
        wallets |= Wallet.objects.select_related("player").in_bulk(leavers)
    for bet in bets:
        bet.wallet = wallets[bet.wallet_id]


def _attach_last_bets(bets: list[Bet], seats: list[Seat]) -> None:
    for seat in seats:
        for bet in bets:
            if bet.pk == seat.last_bet_id:
                seat.last_bet = bet


def with_play(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """Rounds with all that `round_state` reads, in three queries however many there are."""
    bets = Prefetch("bets", Bet.objects.select_related("wallet__player"))
    return rounds.select_related("casino").prefetch_related(bets, "decisions")


def round_state(row: Round) -> RoundState:
    return rebuild(row, list(row.bets.all()), list(row.decisions.all()))


def rebuild(row: Round, bets: list[Bet], decisions: list[Decision]) -> RoundState:
    """Plays the stored round again, under the version of the rules that it was dealt under."""
    cards = tuple(row.cards.split())
    amounts = [bet.amount for bet in bets]
    game = play.deal(Rules.parse(row.rules), cards, amounts, version=row.rules_version)
    seat_numbers = [bet.seat for bet in bets]
    for decision in decisions:
        game = play.apply(game, seat_numbers.index(decision.seat), decision.move)
    return RoundState(row, bets, decisions, game)
