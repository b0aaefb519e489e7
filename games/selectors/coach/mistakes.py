"""A player's past mistakes, for the review and for playing them again."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from games.engine.cards import Card, Cards
from games.engine.moves import Action
from games.models import Bet, Decision, Player
from games.selectors.history import load_rounds
from games.selectors.plans import unindexed
from games.selectors.public.round import RoundView, round_view
from games.strategy.grades import Grade
from games.strategy.position import Position

from .grading import situation_before
from .review import Play

RECENT = 20
COSTLIEST = 10
# Up to this many rounds, all their mistakes are read and sorted. With more, it is quicker to go
# down the index of the player's costliest bets until enough of them fall in the period.
FEW_ROUNDS = 1000


@dataclass(frozen=True)
class Mistake:
    id: int
    round: RoundView
    cards: Cards
    up: Card
    position: Position
    stake: int
    grade: Grade

    @property
    def chosen(self) -> Action:
        return self.grade.chosen

    @property
    def cost(self) -> int:
        """In cents, like the stake."""
        return round(self.grade.cost * self.stake)


def recent_mistakes(player: Player) -> list[Mistake]:
    bets = player.bets.filter(worst__gt=0).order_by("-played_at", "-pk")[:RECENT]
    return mistakes_in(bets, player)


def costliest_of(play: Play, rounds: int) -> list[Mistake]:
    """`rounds` is how many the play holds."""
    bets = play.bets() if rounds <= FEW_ROUNDS else play.among(play.player.bets.all())
    return costliest_mistakes(bets, play.player) if rounds else []


def costliest_mistakes(bets: QuerySet[Bet], player: Player) -> list[Mistake]:
    cost = F("worst") * F("amount")
    worst = bets.filter(worst__gt=0).order_by(cost.desc(), "-worst", "played_at", "pk")
    found = mistakes_in(worst[:COSTLIEST], player)
    return sorted(found, key=lambda each: (-each.cost, -each.grade.cost))[:COSTLIEST]


def find_mistake(player: Player, mistake_id: int) -> Mistake:
    its_round = Decision.objects.filter(pk=mistake_id).values("round")
    bets = Bet.objects.filter(unindexed(Q(wallet__player=player)), round__in=its_round)
    for mistake in mistakes_in(bets, player):
        if mistake.id == mistake_id:
            return mistake
    raise Decision.DoesNotExist


def mistakes_in(bets: QuerySet[Bet], player: Player) -> list[Mistake]:
    states = load_rounds([bet.round_id for bet in bets])
    return [mistake for state in states for mistake in your_mistakes(round_view(state, player))]


def your_mistakes(round_: RoundView) -> list[Mistake]:
    found = []
    for index, made in enumerate(round_.actions):
        yours = round_.yours is not None and made.seat == round_.yours.seat and made.is_own
        if yours and made.grade and made.grade.cost:
            seen = situation_before(round_, index)
            found.append(
                Mistake(made.id, round_, seen.cards, seen.up, seen.position, made.bet, made.grade)
            )
    return found
