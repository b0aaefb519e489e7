"""An answer in a lesson, or to an index play."""

from django.utils import timezone

from games.models import Mastery, Player
from games.services import limits
from games.services.transactions import writing
from games.strategy.course.memory import after_answer

from .enrolment import lock_course


def record(player: Player, key: str, play: str, *, reviews: int, is_right: bool) -> bool:
    """Returns whether it counted. `reviews` is the mastery's count when the question was shown.

    Counting raises that number, which is why an answer that is sent twice counts once.
    """
    limits.spend("answers", player.pk)
    with writing():
        course = lock_course(player)
        mastery = mastery_of(player, key)
        if mastery.reviews != reviews:
            return False
        now = timezone.now()
        mastery.keep(play, after_answer(mastery.memory_of(play), now, is_right=is_right))
        mastery.save()
        course.end_sitting_after_a_break(now)
        course.answers += 1
        course.answered_at = now
        course.asked += 1
        course.right += is_right
        course.streak = course.streak + 1 if is_right else 0
        course.save()
    return True


def mastery_of(player: Player, key: str) -> Mastery:
    """An unsaved one for something new. Call it with the player locked."""
    return player.masteries.filter(key=key).first() or Mastery(player=player, key=key)
