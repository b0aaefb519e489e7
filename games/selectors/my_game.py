from games.models import Casino, Game, MyGame, Player
from games.models.compiled_sql import Query
from games.models.game import DEFAULT_CASINO

# A move that was a mistake reads these.
_MY_GAME = Query(lambda key: MyGame.objects.filter(player=key).select_related("casino"), 1)
_CASINO = Query(lambda slug: Casino.objects.filter(slug=slug), "slug")


def chosen_game(player: Player | None) -> Game | None:
    if player is None:
        return None
    row = _MY_GAME.first(player.pk)
    return row.game if row else None


def game_of(player: Player | None) -> Game:
    """Vegas Strip until they choose. Staff may have renamed it, and then another casino serves."""
    game = chosen_game(player)
    if game:
        return game
    casino = _CASINO.first(DEFAULT_CASINO)
    return Game.at(casino or Casino.objects.latest("is_real_world", "pk"))
