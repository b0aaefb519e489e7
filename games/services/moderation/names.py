"""Takes a player's names away. Everything that shows a name reads it from the player's row."""

from games.models import FormerName, Player
from games.models.former_name import likeness_digest, spelling_digest
from games.services import lockout
from games.services.players import unused_name

from . import log

RENAMED_PREFIX = "Player"


def replace_names(player: Player) -> None:
    """Call it with the player locked. An account that was renamed before keeps that username."""
    if player.nickname:
        _withdraw(player, player.nickname, was_username=False)
        player.nickname = ""
    old_name = player.username
    if not old_name.startswith(f"{RENAMED_PREFIX}-"):
        _withdraw(player, old_name, was_username=True)
        player.username = unused_name("Guest" if player.is_guest else RENAMED_PREFIX)
        lockout.move_counts(old_name, player.username)
        log.retitle(player)
    player.save(update_fields=["username", "nickname"])


def _withdraw(player: Player, name: str, *, was_username: bool) -> None:
    FormerName.objects.create(
        player=player,
        was_username=was_username,
        spelling=spelling_digest(name),
        likeness=likeness_digest(name),
    )
