"""The rounds of a match: one's own at any time, and everyone's for the host after the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Bet, Entrant, Match, Player
from games.models.match import PARTS_IN_A_BET
from games.selectors.coach.mistakes import Mistake, your_mistakes
from games.selectors.contributions import parts_given_up
from games.selectors.history import load_rounds
from games.selectors.public.round import RoundView, round_view

from .entrants import everyone
from .field import finished_duplicate
from .standings import StandingView, standings_of


@dataclass(frozen=True)
class PlayedRound:
    number: int
    round: RoundView
    """Its `actions` are the decisions, each with its `grade` and that grade's `cost`."""
    net: int
    given_up: float

    @property
    def is_right(self) -> bool:
        return not self.given_up

    @property
    def was_left_open(self) -> bool:
        """Whether the table had to finish the hand for the entrant."""
        return not all(action.is_own for action in self.round.actions)


EntrantsRounds = tuple[StandingView, list[PlayedRound]]


def own_rounds(match_id: str, player: Player) -> list[PlayedRound]:
    """Those that are settled and graded, in order."""
    entrant = Entrant.objects.filter(match=match_id, player=player).first()
    return _rounds_of(entrant, player) if entrant else []


def own_mistakes(rounds: list[PlayedRound]) -> list[Mistake]:
    return [mistake for played in rounds for mistake in your_mistakes(played.round)]


def rounds_by_entrant(match_id: str, host: Player) -> Iterator[EntrantsRounds]:
    """Holds one entrant's rounds at a time, in the order of the standings.

    Raises `Match.DoesNotExist` at once, unless it is this host's finished duplicate match.
    """
    match = finished_duplicate(match_id)
    if not match.is_hosted_by(host):
        raise Match.DoesNotExist
    return (
        (standing, _rounds_of(match.entrants.get(number=standing.number), None))
        for standing in standings_of(match, host, listed=everyone)
    )


def _graded_bets(entrant: Entrant) -> QuerySet[Bet]:
    graded = Bet.objects.filter(round__isnull=False, expected_net__isnull=False)
    return graded.filter(wallet=entrant.wallet_id).order_by("pk")


def _rounds_of(entrant: Entrant, viewer: Player | None) -> list[PlayedRound]:
    round_ids = list(_graded_bets(entrant).values_list("round", flat=True))
    played = []
    for number, state in enumerate(load_rounds(round_ids), start=1):
        bet = next(each for each in state.bets if each.wallet_id == entrant.wallet_id)
        given_up = parts_given_up(state, bet) / PARTS_IN_A_BET
        played.append(PlayedRound(number, round_view(state, viewer), bet.net or 0, given_up))
    return played
