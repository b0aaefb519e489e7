"""Demo players whose rounds the engine really plays, written in bulk and dated in the past."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from django.utils import timezone

from games.engine import play
from games.engine import state as engine
from games.engine.errors import Invalid
from games.engine.legality import legal_actions
from games.engine.moves import Action as Decision
from games.engine.moves import Move
from games.engine.shoe import needs_shuffle
from games.models import (
    Action,
    Bet,
    Casino,
    Hand,
    LedgerEntry,
    Player,
    Round,
    Shoe,
    Table,
    Totals,
    Wallet,
    rows,
)
from games.models.wallet import STARTING_BALANCE, TOP_UP_BELOW, TOP_UP_TO
from games.selectors.books import book_for
from games.selectors.figures import Recount, played
from games.selectors.state import RoundState
from games.strategy.position import ranks_of, unseen_after

from . import coach
from .rounds import STAKE_KINDS
from .transactions import writing

Kind = LedgerEntry.Kind
DAYS = 90
SITTING = 40
SECONDS_A_ROUND = 12
STAR = "demo"


def fill(rounds: int, players: int, password: str, seed: int) -> Iterator[int]:
    """Yields the rounds played as it goes. The player `demo` plays a tenth of them."""
    names = [STAR, *(f"demo_{number:03}" for number in range(1, players))]
    if Round.objects.exists():
        raise Invalid("This database already has rounds. Use a new BLACKJACK_DATA_DIR for a demo.")
    if taken := next((name for name in names if Player.objects.named(name).exists()), None):
        raise Invalid(f"A player is already called {taken}.")
    rest, chance = rounds - rounds // 10, Random(seed)
    shares = [rounds // 10, *((rest + n) // (players - 1) for n in range(players - 1))]
    for number, (name, share) in enumerate(zip(names, shares, strict=True)):
        with writing():
            player = Player(username=name, date_joined=timezone.now() - timedelta(DAYS))
            player.set_password(None if number else password)
            player.save()
            career = _Career(player, chance, by_bot=number % 10 == 9)
            yield from career.play(share)
            career.save_totals()


class _Career:
    def __init__(self, player: Player, chance: Random, *, by_bot: bool) -> None:
        self.player, self.chance, self.by_bot = player, chance, by_bot
        self.slips = 0.01 if by_bot else chance.uniform(0.04, 0.3)
        self.casinos = list(Casino.objects.all())
        self.now, self.balance, self.recount = player.date_joined, 0, Recount()
        self._post(Kind.OPENING, STARTING_BALANCE)

    def play(self, rounds: int) -> Iterator[int]:
        """In sittings spread over the days. The player improves as they go."""
        usual = min(SITTING, max(5, rounds // 20))
        sittings = [min(usual, rounds - done) for done in range(0, rounds, usual)]
        gap = timedelta(DAYS - 1) / (len(sittings) + 1)
        end = timezone.now() - gap * (self.player.pk % 7 / 7 if self.player.username != STAR else 0)
        pace = min(timedelta(seconds=SECONDS_A_ROUND), gap / (SITTING + 1))
        for number, length in enumerate(sittings, start=1):
            self.now = end - gap * (len(sittings) - number) - pace * SITTING
            self._sit(length, pace, self.slips * (1.2 - number / len(sittings)))
            yield length

    def save_totals(self) -> None:
        Wallet.objects.create(player=self.player, balance=self.balance)
        for key, figures in self.recount.totals.items():
            rows.insert(Totals.of(self.player.pk, key, figures.as_json()))
        for row in (*self.recount.standings.values(), *self.recount.heat.values()):
            rows.insert(row)

    def _sit(self, rounds: int, pace: timedelta, slips: float) -> None:
        dear = max(self.balance // 20, TOP_UP_BELOW)
        casino = self.chance.choice([c for c in self.casinos if c.min_bet <= dear] or self.casinos)
        rules, left = casino.house_rules, self.now + pace * rounds
        table = rows.insert(
            Table(casino=casino, opened_at=self.now, active_at=left, closed_at=left)
        )
        shoe, start = None, 0
        for _ in range(rounds):
            if shoe is None or needs_shuffle(rules, shoe.order()[start:], 1):
                shoe, start = self._shuffle(table, shoe, rules.decks), 0
            row = Round(table=table, casino=casino, rules=rules.as_dict(), shoe=shoe, start=start)
            row.dealt_at = row.settled_at = self.now
            row.unseen = unseen_after(rules.decks, ranks_of(shoe.order()[:start]))
            self._write(self._play(row, slips))
            start, self.now = row.end, self.now + pace

    def _shuffle(self, table: Table, last: Shoe | None, decks: int) -> Shoe:
        shoe = Shoe(table=table, number=last.number + 1 if last else 1, decks=decks)
        shoe.server_seed = self.chance.randbytes(32).hex()
        shoe.shuffled_at, shoe.retired_at = self.now, table.closed_at
        return rows.insert(shoe)

    def _play(self, row: Round, slips: float) -> RoundState:
        casino, rules = row.casino, row.casino.house_rules
        most = min(
            self.balance // 100 * 100,
            casino.max_bet if casino.max_bet is not None else self.balance,
        )
        amount = min(casino.min_bet * self.chance.choice((1, 1, 1, 2)), most)
        bet = Bet(table=row.table, casino=casino, round=row, seat=1, player=self.player)
        bet.amount, bet.by_bot, bet.played_at = amount, self.by_bot, self.now
        game = play.deal(rules, row.shoe.order()[row.start :], [amount])
        state = RoundState(row, [bet], [], game.with_funds(0, self.balance - amount))
        while not state.game.settled:
            move, spare = (
                self._choose(state.game, slips),
                min(state.game.seats[0].funds or 0, amount),
            )
            action = Action(round=row, number=len(state.actions) + 1, seat=1, kind=move.action)
            action.amount, action.spare, action.made_at = move.amount, spare, self.now
            action.by = Action.By.BOT if self.by_bot else Action.By.PLAYER
            if state.game.seats[0].asked and not spare:
                action.by, action.grade = Action.By.TABLE, {}
            state.actions.append(action)
            state.game = play.apply(state.game, 0, move)
        return state

    def _choose(self, game: engine.Round, slips: float) -> Move:
        legal, slipping = legal_actions(game, 0), self.chance.random() < slips
        if game.turn is None:
            insuring = slipping and Decision.INSURE in legal
            return (
                Move(Decision.INSURE, game.seats[0].max_insurance)
                if insuring
                else Move(Decision.DECLINE)
            )
        hand = game.hand_at(game.turn)
        if slipping:  # As people slip: by hitting or standing on a hunch.
            return Move(
                Decision.HIT if hand.total < self.chance.randint(12, 18) else Decision.STAND
            )
        (up,) = ranks_of(game.dealer[:1])
        return Move(book_for(game.rules).play(ranks_of(hand.cards), up, legal))

    def _write(self, state: RoundState) -> None:
        (bet,), (seat,) = state.bets, state.game.seats
        state.row.cards, bet.insurance, bet.net = (
            " ".join(state.game.dealt),
            seat.insurance,
            seat.net,
        )
        coach.grade_actions(state)
        self.recount.add(played(state, 0))
        self.recount.add(coach.sum_up(state, 0, book_for(state.game.rules).edge))
        for row in (state.row, bet, *state.actions):
            rows.insert(row)
        for index, hand in enumerate(seat.hands):
            rows.insert(Hand(bet=bet, index=index, **Hand.columns_for(hand)))
        self._post(Kind.BET, -bet.amount, bet)
        for move in (action.move for action in state.actions):
            if move.action in STAKE_KINDS:
                self._post(STAKE_KINDS[move.action], -(move.amount or bet.amount), bet)
        self._post(Kind.PAYOUT, seat.staked + seat.net, bet)
        if self.balance < TOP_UP_BELOW:
            self._post(Kind.TOP_UP, TOP_UP_TO - self.balance)

    def _post(self, kind: str, amount: int, bet: Bet | None = None) -> None:
        if amount:
            self.balance += amount
            entry = LedgerEntry(player=self.player, kind=kind, amount=amount, balance=self.balance)
            entry.bet, entry.made_at = bet, self.now
            rows.insert(entry)
