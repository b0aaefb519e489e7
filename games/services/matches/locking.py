from games.models import Match, Player
from games.services.errors import Forbidden
from games.services.players import refuse_if_barred


def lock_match(match_id: str) -> Match:
    """Call it in a transaction. A table that exists already is locked before its match.

    A move never takes this lock, so the entrants of a duplicate match do not wait for each other.
    """
    return Match.objects.select_for_update(no_key=True).get(pk=match_id)


def check_is_host(match: Match, player: Player) -> None:
    refuse_if_barred(player)
    if match.is_daily:
        raise Forbidden("The daily has no host. It runs for the whole UTC day.")
    if not match.is_hosted_by(player):
        raise Forbidden("Only the match's host can do that.")
