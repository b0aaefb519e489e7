from games.models import Bet, LedgerEntry, Player, Wallet
from games.models.rows import Query
from games.models.wallet import STARTING_BALANCE, TOP_UP_TO

_WALLET = Query(lambda key: Wallet.objects.filter(pk=key), 1)


def balance_of(player: Player | None) -> int:
    """A wallet is opened when it is first used; until then it holds the starting balance."""
    wallet = _WALLET.first(player.pk) if player else None
    return wallet.balance if wallet else STARTING_BALANCE


def entries_in_round(player: Player, round_id: str) -> list[LedgerEntry]:
    bets = Bet.objects.filter(round=round_id, player=player)
    return list(LedgerEntry.objects.filter(bet__in=list(bets)).order_by("pk"))


def was_topped_up(player: Player, balance: int) -> bool:
    """Whether a top-up is the last thing that happened to the wallet."""
    if balance != TOP_UP_TO:
        return False
    last = player.entries.order_by("-pk").first()
    return last is not None and last.kind == LedgerEntry.Kind.TOP_UP
