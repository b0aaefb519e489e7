"""A table's rows joined to the engine. These hold secrets: only their public views go out."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet

from games.engine import play
from games.engine import state as engine
from games.engine.errors import IllegalAction
from games.engine.rules import Rules
from games.models import Action, Bet, Player, Round, Seat, Shoe, Table
from games.models.rows import Query


@dataclass
class RoundState:
    row: Round
    bets: list[Bet]
    """In seat order: a bet's place in the list is its seat's index in `game`."""
    actions: list[Action]
    game: engine.Round


@dataclass
class TableState:
    table: Table
    seats: list[Seat]
    round: RoundState | None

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
    def waiting_bets(self) -> list[Bet]:
        return [bet for seat in self.seats if (bet := seat.waiting_bet)]

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((seat for seat in self.seats if player and seat.player_id == player.pk), None)

    def seat_behind(self, bet: Bet) -> Seat | None:
        """None once its player has left, even if they have sat down again since."""
        return next((seat for seat in self.seats if seat.last_bet_id == bet.pk), None)

    def objection_to_betting(self, seat: Seat) -> IllegalAction | None:
        if self.live_round:
            return IllegalAction("Bets open again when this round is over.")
        if seat.waiting_bet:
            return IllegalAction("Your bet is already placed.")
        return None

    def objection_to_retiring(self) -> IllegalAction | None:
        if len(self.seats) > 1:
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
        if refusal := self.objection_to_acting(seat):
            raise refusal
        assert self.round
        return self.round, [bet.pk for bet in self.round.bets].index(seat.last_bet_id or 0)


# Dates are the slowest columns to read, and a move has no use for those deferred here.
_PLAYER_DATES = ("player__last_login", "player__date_joined")
_TABLE = Query(
    lambda key: (
        Table.objects.filter(pk=key)
        .select_related("casino", "last_round__shoe")
        .defer("opened_at", "active_at", "last_round__shoe__shuffled_at")
    ),
    "id",
)
_SEATS = Query(
    lambda key: (
        Seat.objects.filter(table=key)
        .select_related("player", "last_bet")
        .defer("last_bet__played_at", *_PLAYER_DATES)
    ),
    "id",
)
_BETS = Query(
    lambda key: (
        Bet.objects.filter(round=key).select_related("player").defer("played_at", *_PLAYER_DATES)
    ),
    "id",
)
_ACTIONS = Query(lambda key: Action.objects.filter(round=key), "id")


def load_table(table_id: str) -> TableState:
    """Takes several queries, so call it under the table's lock or in a snapshot."""
    if (table := _TABLE.first(table_id)) is None:
        raise Table.DoesNotExist
    seats = _SEATS(table_id)
    for seat in seats:
        if seat.last_bet:
            seat.last_bet.player = seat.player
    if (row := table.last_round) is None:
        return TableState(table, seats, None)
    row.casino = table.casino
    return TableState(table, seats, _rebuild(row, _BETS(row.pk), _ACTIONS(row.pk)))


def with_play(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """Rounds with all that `round_state` reads, in three queries however many there are."""
    bets = Prefetch("bets", Bet.objects.select_related("player"))
    return rounds.select_related("casino").prefetch_related(bets, "actions")


def round_state(row: Round) -> RoundState:
    return _rebuild(row, list(row.bets.all()), list(row.actions.all()))


def _rebuild(row: Round, bets: list[Bet], actions: list[Action]) -> RoundState:
    game = play.deal(Rules.parse(row.rules), tuple(row.cards.split()), [b.amount for b in bets])
    seats = [bet.seat for bet in bets]
    for action in actions:
        game = play.apply(game, seats.index(action.seat), action.move)
    return RoundState(row, bets, actions, game)
