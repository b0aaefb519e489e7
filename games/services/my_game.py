from games.models import Game, MyGame, Player
from games.selectors.lobby import solo_table_of
from games.selectors.my_game import chosen_game

from .table import seating
from .transactions import writing


def choose_game(player: Player, game: Game) -> None:
    former_game = chosen_game(player)
    with writing():
        MyGame.objects.update_or_create(game.as_columns(), player=player)
    if former_game and former_game.is_custom and former_game != game:
        _give_up_table_for(player, former_game)


def _give_up_table_for(player: Player, game: Game) -> None:
    """Play no longer leads there, and such tables would pile up to the player's limit."""
    table = solo_table_of(player, game)
    if table:
        seating.leave_if_between_rounds(table.pk, player)
