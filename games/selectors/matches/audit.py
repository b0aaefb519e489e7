"""Recounts each entrant's running result, and checks that a match was played by its own terms."""

from collections.abc import Iterator

from games.engine.errors import Refusal
from games.models import Bet, Entrant, LedgerEntry, Shoe, Wallet
from games.models.match import client_seed_of
from games.selectors.contributions import parts_given_up
from games.selectors.history import load_rounds
from games.selectors.recount import CHUNK


def match_mismatches() -> Iterator[str]:
    for entrant in Entrant.objects.select_related("match", "wallet").iterator(CHUNK):
        yield from (f"{entrant}: {problem}" for problem in _problems(entrant))


def _problems(entrant: Entrant) -> Iterator[str]:
    match = entrant.match
    bets = list(entrant.wallet.bets.order_by("pk")) if entrant.wallet else []
    settled = [bet for bet in bets if bet.round_id and bet.net is not None]
    graded = [bet for bet in settled if bet.expected_net is not None]
    if entrant.wallet and not _has_only_match_chips(entrant, entrant.wallet):
        yield "its chips are not the match's."
    if any(bet.table_id != entrant.table_id for bet in bets):
        yield "its chips were bet at another table."
    if (entrant.rounds, entrant.net) != (len(settled), sum(bet.net or 0 for bet in settled)):
        yield "its rounds or its net differ from a recount."
    if entrant.rounds > match.rounds:
        yield "it has played more rounds than the match has."
    if _recount_given_up(graded) not in (None, entrant.parts_given_up):
        yield "what it gave up differs from its grades."
    if match.finished_at and (graded != settled or any(bet.net is None for bet in bets)):
        yield "the match is finished, but a bet is open or ungraded."
    if match.is_duplicate and not _was_dealt_as_everyone(entrant, bets):
        yield "its bets or its shoes are not the match's."


def _has_only_match_chips(entrant: Entrant, wallet: Wallet) -> bool:
    if wallet.is_counted or wallet.is_topped_up or wallet.player_id != entrant.player_id:
        return False
    adjustments = wallet.entries.filter(kind=LedgerEntry.Kind.ADJUSTMENT)
    return wallet.opening_balance == entrant.match.chips and not adjustments.exists()


def _recount_given_up(bets: list[Bet]) -> int | None:
    """None if a round cannot be replayed, which the audit of rounds reports."""
    try:
        states = load_rounds([bet.round_id for bet in bets])
    except (Refusal, ValueError, KeyError):
        return None
    return sum(parts_given_up(state, bet) for state, bet in zip(states, bets, strict=True))


def _was_dealt_as_everyone(entrant: Entrant, bets: list[Bet]) -> bool:
    match = entrant.match
    shoes = Shoe.objects.filter(table=entrant.table_id).order_by("number")
    seeds = list(shoes.values_list("server_seed", "client_seed"))
    due = [(match.server_seed, client_seed_of(deal)) for deal in match.deals[: len(bets)]]
    return seeds == due and all(bet.amount == match.limits.min_bet for bet in bets)
