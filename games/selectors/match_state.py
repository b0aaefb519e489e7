"""A match as one of its tables knows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.errors import IllegalAction
from games.models import Entrant, Match, Player, Seat


@dataclass
class MatchState:
    row: Match
    entrants: dict[int | None, Entrant]
    """Those at this table, by the key of their wallet."""
    has_ended: bool
    """Read from the clock once, so that the time cannot run out in the middle of a command."""

    @property
    def rounds_played(self) -> int:
        """Whoever sits out stays out, so somebody has played in every round."""
        return max(entrant.rounds for entrant in self.entrants.values())

    @property
    def is_over(self) -> bool:
        """Whether this table has dealt its last round."""
        if self.has_ended or self.rounds_played >= self.row.rounds:
            return True
        able_to_bet = [key for key in self.entrants if self.can_cover(key)]
        return not self.row.is_duplicate and len(able_to_bet) <= 1

    def stack(self, wallet_id: int | None) -> int:
        """As of the last settlement, so that it tells nothing of a hidden bet."""
        return self.row.chips + self.entrants[wallet_id].net

    def can_cover(self, wallet_id: int | None) -> bool:
        return self.stack(wallet_id) >= self.row.limits.min_bet

    def waits_for(self, wallet_id: int) -> bool:
        return not (self.has_ended or self.entrants[wallet_id].is_away)

    def hides_table_from(self, viewer: Player | None) -> bool:
        owners = [entrant.player_id for entrant in self.entrants.values()]
        return self.row.is_sealed and (viewer is None or viewer.pk not in owners)

    def objection_to_betting(self, seat: Seat) -> IllegalAction | None:
        if self.rounds_played >= self.row.rounds:
            return IllegalAction("You have played the last round of this match.")
        if self.is_over:
            return IllegalAction("This match is over.")
        if self.row.started_at is None:
            return IllegalAction("This match has not started yet.")
        if not self.can_cover(seat.wallet_id):
            return IllegalAction("Your chips cannot cover the minimum bet, so you sit out.")
        return None


def best_first(match: Match) -> tuple[str, ...]:
    """The order of `result_of`, for a query."""
    return ("-rounds", "parts_given_up", "number") if match.is_duplicate else ("-net", "number")


def result_of(match: Match, entrant: Entrant) -> tuple[int, ...]:
    """The lower, the better."""
    if match.is_duplicate:
        return (-entrant.rounds, entrant.parts_given_up)
    return (-entrant.net,)


def ranks_of_entrants(match: Match, entrants: Iterable[Entrant]) -> dict[int, int | None]:
    """By the entrant's key. People and bots are ranked apart, and equal results share a rank.

    Give it all of a match's entrants, or the best so many.
    """
    ranks: dict[int, int | None] = {}
    counted = {False: 0, True: 0}
    rank_of_result: dict[tuple[bool, tuple[int, ...]], int] = {}
    for entrant in sorted(entrants, key=lambda each: result_of(match, each)):
        if entrant.is_ranked:
            counted[entrant.is_bot] += 1
            kind_and_result = (entrant.is_bot, result_of(match, entrant))
            ranks[entrant.pk] = rank_of_result.setdefault(kind_and_result, counted[entrant.is_bot])
        else:
            ranks[entrant.pk] = None
    return ranks
