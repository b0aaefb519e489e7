"""What the set-up page says about the player's game."""

from games.models import Game
from games.strategy.practice.seats import most_counting_seats


def why_not_countable(game: Game) -> str:
    """Empty if the game will do."""
    if not game.limits.has_stakes:
        return f"{game.name} is played without stakes, so there are no bets to spread."
    if not game.rules.penetration:
        return f"{game.name} is shuffled before every round, so there is nothing to count."
    if not most_counting_seats(game.rules):
        return f"{game.name} is shuffled after about one round, so there is nothing to count."
    return ""
