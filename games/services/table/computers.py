"""Computer players. Each is a seat with a wallet and no person."""

from games.engine.cards import PIPS
from games.engine.legality import legal_actions
from games.engine.moves import Action, Move
from games.models import Decision, LedgerEntry, Wallet
from games.selectors.state import RoundState
from games.services import wallet
from games.strategy.position import ranks_of

from . import rounds
from .books import require_book
from .locking import LockedTable

BETS_IN_A_GRANT = 100


def spare_wallet(locked: LockedTable) -> Wallet:
    """A table keeps its computers' wallets, so it needs four at most. Call it between rounds."""
    spare = locked.table.computer_wallets.exclude(pk__in=locked.wallets).order_by("pk").first()
    if spare is None:
        spare = locked.table.computer_wallets.create(
            opening_balance=0, is_topped_up=False, is_counted=False
        )
    # Only a holder of this table's lock ever wants it, so taking it out of order cannot deadlock.
    wallet.lock_wallets([spare])
    locked.wallets[spare.pk] = spare
    return spare


def place_bets(locked: LockedTable) -> None:
    """Call it just before the deal. Earlier, their bets would clear the felt and start a clock."""
    for seat in locked.computers:
        require_book(locked.table.rules)  # Better to wait for it now than with a clock running.
        amount = locked.table.limits.min_bet
        _cover(locked, seat.wallet, amount)
        rounds.place_bet(locked, seat, amount)


def decide(locked: LockedTable, round_: RoundState, index: int) -> None:
    game = round_.game.with_funds(index, round_.bets[index].wallet.balance)
    action = Action.DECLINE
    if game.turn:  # There is no turn while insurance is on offer.
        hand = ranks_of(game.hand_at(game.turn).cards)
        up = PIPS[game.dealer[0]]
        action = require_book(game.rules).play(hand, up, legal_actions(game, index))
    rounds.decide(locked, round_, index, Move(action), Decision.By.COMPUTER)


def _cover(locked: LockedTable, chips: Wallet, bet: int) -> None:
    """Makes sure that the wallet could split to the most hands, and double each of them."""
    if chips.balance < 2 * bet * locked.table.rules.max_hands:
        grant = LedgerEntry(
            wallet=chips,
            kind=LedgerEntry.Kind.ADJUSTMENT,
            amount=BETS_IN_A_GRANT * bet,
            reason="Chips for a computer player",
            made_at=locked.now,
        )
        wallet.post(grant)
