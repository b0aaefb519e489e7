"""What a table shows of its match. Stacks and places change only when a round is settled."""

from copy import copy
from dataclasses import dataclass

from games.models import Entrant
from games.selectors.match_state import MatchState, ranks_of_entrants
from games.selectors.state import TableState


@dataclass(frozen=True)
class StackView:
    seat: int
    stack: int
    place: int | None
    """None in a duplicate match, whose table knows only one entrant, and for an unranked host."""
    stack_at_deal: int
    """Before the round on the felt, for a page that is still dealing its cards."""
    place_at_deal: int | None
    sits_out: bool
    is_away: bool
    is_bot: bool


@dataclass(frozen=True)
class TableMatchView:
    id: str
    format: str
    is_duplicate: bool
    is_daily: bool
    round: int
    """The one in play or being bet on, from 1. When it is over, the last that was played."""
    rounds: int
    rounds_played: int
    started: bool
    over: bool
    """Whether all play at this table is done."""
    ended: bool
    """Whether the whole match has ended."""
    stacks: list[StackView]

    @property
    def is_last_round(self) -> bool:
        return self.round == self.rounds and not self.over

    @property
    def stacks_by_seat(self) -> dict[int, StackView]:
        return {each.seat: each for each in self.stacks}


def table_match_view(state: TableState, match: MatchState) -> TableMatchView:
    row = match.row
    is_closed = state.table.closed_at is not None
    over = (match.is_over or is_closed) and state.live_round is None
    return TableMatchView(
        id=row.pk,
        format=row.format,
        is_duplicate=row.is_duplicate,
        is_daily=row.is_daily,
        round=match.rounds_played if over else match.rounds_played + 1,
        rounds=row.rounds,
        rounds_played=match.rounds_played,
        started=row.started_at is not None,
        over=over,
        ended=match.has_ended,
        stacks=_stack_views(state, match),
    )


def _stack_views(state: TableState, match: MatchState) -> list[StackView]:
    row = match.row
    at_deal = _entrants_at_deal(state, match)
    places = {} if row.is_duplicate else ranks_of_entrants(row, match.entrants.values())
    places_at_deal = {} if row.is_duplicate else ranks_of_entrants(row, at_deal.values())
    return [
        StackView(
            seat=1 if row.is_duplicate else entrant.number,
            stack=match.stack(wallet_id),
            place=places.get(entrant.pk),
            stack_at_deal=row.chips + at_deal[wallet_id].net,
            place_at_deal=places_at_deal.get(entrant.pk),
            sits_out=not match.can_cover(wallet_id),
            is_away=entrant.is_away,
            is_bot=entrant.is_bot,
        )
        for wallet_id, entrant in match.entrants.items()
    ]


def _entrants_at_deal(state: TableState, match: MatchState) -> dict[int | None, Entrant]:
    """Copies of the entrants, with the result of the round on the felt taken back."""
    entrants = {wallet_id: copy(entrant) for wallet_id, entrant in match.entrants.items()}
    if state.round:
        for bet in state.round.bets:
            entrants[bet.wallet_id].net -= bet.net or 0
    return entrants
