"""A player's place in the course, from the first answer until the account is deleted."""

from games.models import Course, Player, Practice
from games.services.errors import Forbidden
from games.services.players import lock_player
from games.services.transactions import writing


def lock_course(player: Player) -> Course:
    """Call it in a transaction. Deleting the account waits for this lock, and so misses no row."""
    if not lock_player(player).is_active:
        raise Forbidden("This account is closed.")
    course, _ = Course.objects.get_or_create(player=player)
    return course


def finish_first_hand(player: Player) -> None:
    with writing():
        course = lock_course(player)
        course.played_first_hand = True
        course.save()


def forget(player: Player) -> None:
    Course.objects.filter(player=player).delete()
    player.masteries.all().delete()
    player.exams.all().delete()
    player.drill_runs.all().delete()
    Practice.objects.filter(player=player).delete()
