from games.engine.errors import Invalid
from games.models import Player
from games.names.spelling import spell_nickname


def allowed_nickname(typed: str, player: Player | None) -> str:
    """Returns it as it would be stored, or raises `Invalid`. A player may keep the one they have.

    `player` is None for a visitor who is not yet a guest.
    """
    nickname = spell_nickname(typed)
    if not nickname or (player and nickname == player.nickname):
        return nickname
    is_staff = player is not None and player.is_staff
    objection = Player.objects.objection_to_name(nickname, player, for_staff=is_staff)
    if objection:
        raise Invalid(objection, "nickname")
    return nickname
