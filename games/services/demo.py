"""Demo players, whose rounds go through the table's own services but are dated in the past."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from games.engine import state
from games.engine.errors import Invalid
from games.engine.legality import legal_actions
from games.engine.money import DOLLAR
from games.engine.moves import Action, Move
from games.engine.shuffle import SEED_BYTES
from games.models import Casino, Decision, Departure, Player, Round, Seat, Table, Wallet
from games.models.wallet import TOP_UP_BELOW
from games.selectors.coach.books import book_for
from games.strategy.position import ranks_of

from . import coach
from .table import rounds, seating, shoes
from .table.flow import advance_table, unseat
from .table.locking import LockedTable, lock_table, save_table
from .transactions import writing
from .wallet import grant_opening_balance

DAYS = 90
LONGEST_SITTING = 40
SECONDS_A_ROUND = 12
STAR = "demo"


def fill(rounds: int, players: int, password: str, seed: int) -> Iterator[int]:
    """Yields the rounds played as it goes. The player `demo` plays a tenth of them."""
    names = [STAR, *(f"demo_{number:03}" for number in range(1, players))]
    if Round.objects.exists():
        raise Invalid("This database already has rounds. Use a new BLACKJACK_DATA_DIR for a demo.")
    for name in names:
        if Player.objects.named(name).exists():
            raise Invalid(f"A player is already called {name}.")
    chance = Random(seed)
    for number, share in enumerate(_shares(rounds, players)):
        with writing():
            wallet = _new_player(names[number], None if number else password)
            career = _Career(wallet, chance, by_bot=number % 10 == 9)
            # Careers end on different days, so that they do not all crowd today's leaderboard.
            ends_early_by = (number + 1) % 7 / 7 if number else 0
            yield from career.play(share, ends_early_by)


def _shares(rounds: int, players: int) -> list[int]:
    stars_share = rounds // 10
    others = players - 1
    return [stars_share, *((rounds - stars_share + n) // others for n in range(others))]


def _new_player(name: str, password: str | None) -> Wallet:
    player = Player(username=name, date_joined=timezone.now() - timedelta(DAYS))
    player.set_password(password)
    player.save()
    wallet = Wallet.objects.create(player=player)
    grant_opening_balance(wallet, player.date_joined)
    return wallet


class _Career:
    def __init__(self, wallet: Wallet, chance: Random, *, by_bot: bool) -> None:
        self.wallet = wallet
        self.chance = chance
        self.by_bot = by_bot
        self.usual_slip_rate = 0.01 if by_bot else chance.uniform(0.04, 0.3)
        self.slip_rate = self.usual_slip_rate
        self.casinos = list(Casino.objects.filter(is_real_world=False))

    def play(self, rounds: int, ends_early_by: float) -> Iterator[int]:
        """In sittings spread over the days. `ends_early_by` is a share of the gap between two."""
        usual_length = min(LONGEST_SITTING, max(5, rounds // 20))
        lengths = [min(usual_length, rounds - done) for done in range(0, rounds, usual_length)]
        gap = timedelta(DAYS - 1) / (len(lengths) + 1)
        pace = min(timedelta(seconds=SECONDS_A_ROUND), gap / (LONGEST_SITTING + 1))
        last_start = timezone.now() - gap * ends_early_by - pace * LONGEST_SITTING
        for number, length in enumerate(lengths, start=1):
            # The player improves as the days go by.
            self.slip_rate = self.usual_slip_rate * (1.2 - number / len(lengths))
            self._play_sitting(last_start - gap * (len(lengths) - number), length, pace)
            yield length

    def _play_sitting(self, start: datetime, length: int, pace: timedelta) -> None:
        table = Table.objects.create(casino=self._choose_casino(), opened_at=start)
        locked = lock_table(table.pk, newcomer=self.wallet)
        locked.now = start
        seat = seating.sit_down(locked, self.wallet)
        for _ in range(length):
            self._play_round(locked, seat)
            locked.now += pace
        unseat(locked, seat, Departure.Reason.LEFT)
        advance_table(locked)
        save_table(locked)
        coach.grade_now(locked.rounds_to_grade)

    def _play_round(self, locked: LockedTable, seat: Seat) -> None:
        if shoes.needs_new_shoe(locked, locked.table.rules, betting_seats=1):
            locked.table.next_seed = self.chance.randbytes(SEED_BYTES).hex()
        rounds.place_bet(locked, seat, self._choose_bet(locked.table.casino), by_bot=self.by_bot)
        advance_table(locked)
        by = Decision.By.BOT if self.by_bot else Decision.By.PLAYER
        while round_ := locked.live_round:
            move = self._choose_move(round_.game.with_funds(0, self.wallet.balance))
            rounds.decide(locked, round_, 0, move, by)

    def _choose_casino(self) -> Casino:
        highest_minimum = max(self.wallet.balance // 20, TOP_UP_BELOW)
        affordable = [casino for casino in self.casinos if casino.min_bet <= highest_minimum]
        return self.chance.choice(affordable or self.casinos)

    def _choose_bet(self, casino: Casino) -> int:
        amount = casino.min_bet * self.chance.choice((1, 1, 1, 2))
        if casino.max_bet is not None:
            amount = min(amount, casino.max_bet)
        return min(amount, self.wallet.balance // DOLLAR * DOLLAR)

    def _choose_move(self, game: state.Round) -> Move:
        legal = legal_actions(game, 0)
        slips = self.chance.random() < self.slip_rate
        if game.turn is None:
            if slips and Action.INSURE in legal:
                return Move(Action.INSURE, game.seats[0].max_insurance)
            return Move(Action.DECLINE)
        hand = game.hand_at(game.turn)
        if slips:  # People slip by hitting or standing on a hunch.
            hits = hand.total < self.chance.randint(12, 18) and Action.HIT in legal
            return Move(Action.HIT if hits else Action.STAND)
        (up,) = ranks_of(game.dealer[:1])
        return Move(book_for(game.rules).play(ranks_of(hand.cards), up, legal))
