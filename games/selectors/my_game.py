from games.models import Casino, Game, MyGame, Player
from games.models.game import DEFAULT_CASINO


def chosen_game(player: Player | None) -> Game | None:
    if player is None:
        return None
    row = MyGame.objects.filter(player=player).select_related("casino").first()
    return row.game if row else None


def game_of(player: Player | None) -> Game:
    """Vegas Strip until they choose. Staff may have renamed it, and then another casino serves."""
    game = chosen_game(player)
    if game:
        return game
    casino = Casino.objects.filter(slug=DEFAULT_CASINO).first()
    return Game.at(casino or Casino.objects.latest("is_real_world", "pk"))
