"""A player's past mistakes, for the review and for playing them again."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from games.engine.cards import Card, Cards
from games.engine.moves import Action
from games.models import Action as ActionRow
from games.models import Bet, Player
from games.strategy.grades import Grade
from games.strategy.position import Position

from .coaching import situation_before
from .history import load_rounds
from .public_round import RoundView, round_view

RECENT, COSTLIEST = 20, 10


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
    bets = player.bets.filter(worst__gt=0).order_by("-played_at")[:RECENT]
    return _mistakes_in(bets, player)


def costliest_mistakes(bets: QuerySet[Bet], player: Player) -> list[Mistake]:
    worst = bets.filter(worst__gt=0).order_by((F("worst") * F("amount")).desc(), "-worst")
    found = _mistakes_in(worst[:COSTLIEST], player)
    return sorted(found, key=lambda each: (-each.cost, -each.grade.cost))[:COSTLIEST]


def find_mistake(player: Player, mistake_id: int) -> Mistake:
    bets = player.bets.filter(round__in=ActionRow.objects.filter(pk=mistake_id).values("round"))
    for mistake in _mistakes_in(bets, player):
        if mistake.id == mistake_id:
            return mistake
    raise ActionRow.DoesNotExist


def _mistakes_in(bets: QuerySet[Bet], player: Player) -> list[Mistake]:
    found = []
    for state in load_rounds([bet.round_id for bet in bets]):
        round_ = round_view(state, player)
        for index, made in enumerate(round_.actions):
            yours = round_.yours is not None and made.seat == round_.yours.seat and made.is_own
            if yours and made.grade and made.grade.cost:
                seen = situation_before(round_, index)
                found.append(
                    Mistake(
                        made.id, round_, seen.cards, seen.up, seen.position, made.bet, made.grade
                    )
                )
    return found
