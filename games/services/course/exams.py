"""Sitting the exam. Nothing that the player can see changes until its last answer."""

from datetime import datetime
from random import SystemRandom

from django.utils import timezone

from games.engine.cards import PIPS
from games.engine.errors import IllegalAction
from games.engine.moves import Action
from games.models import Exam, Mastery, Player
from games.selectors.course.exams import question_in
from games.selectors.course.syllabuses import plays_for, syllabus_for
from games.selectors.my_game import game_of
from games.services import limits
from games.services.errors import Stale
from games.services.transactions import writing
from games.strategy.chart import cell_of
from games.strategy.course.exam import draw_hands
from games.strategy.course.memory import after_answer, after_unseen_mistake
from games.strategy.position import ranks_of

from .enrolment import lock_course


def start(player: Player) -> None:
    """An exam that is in progress goes on."""
    limits.spend("answers", player.pk)
    rules = game_of(player).rules
    hands = [" ".join(dealt) for dealt in draw_hands(syllabus_for(rules), SystemRandom())]
    with writing():
        lock_course(player)
        defaults = {"stored_rules": rules.as_dict(), "hands": hands}
        Exam.objects.get_or_create(defaults, player=player, finished_at=None)


def give_up(player: Player, exam_id: int) -> None:
    with writing():
        lock_course(player)
        player.exams.filter(pk=exam_id, finished_at=None).delete()


def answer(player: Player, exam_id: int, number: int, action: Action) -> None:
    """Hands count from 0. Only the first answer to each is taken."""
    limits.spend("answers", player.pk)
    # The hand is valued before the lock, because that may have to wait for a book.
    exam = _awaiting(player, exam_id, number)
    question = question_in(exam, number)
    plays = plays_for(exam.rules)
    if action not in question.legal:
        raise IllegalAction(f"You cannot {action} on this hand.")
    with writing():
        lock_course(player)
        exam = _awaiting(player, exam_id, number)
        exam.answers.append([action.value, question.cost_of(action)])
        if len(exam.answers) == len(exam.hands):
            exam.finished_at = timezone.now()
            player.exams.exclude(pk=exam.pk).delete()
            _update_masteries(player, exam, plays, exam.finished_at)
        exam.save()


def _awaiting(player: Player, exam_id: int, number: int) -> Exam:
    exam = player.exams.filter(pk=exam_id).first()
    if exam is None:
        raise Stale("That answer was for an exam that is over, so it was not counted.")
    if exam.finished_at or len(exam.answers) != number:
        raise Stale(f"Hand {number + 1} was already answered, and your first answer stands.")
    return exam


def _update_masteries(player: Player, exam: Exam, plays: dict[str, str], now: datetime) -> None:
    """A cell counts once, and as wrong if any of its hands was."""
    was_right: dict[str, bool] = {}
    for number, (_, cost) in enumerate(exam.answers):
        up, *cards = exam.dealt(number)
        key = cell_of(ranks_of(cards), PIPS[up], may_split=exam.rules.max_hands > 1)
        was_right[key] = was_right.get(key, True) and not cost
    stored = {mastery.key: mastery for mastery in player.masteries.filter(key__in=was_right)}
    for key, is_right in was_right.items():
        mastery = stored.get(key) or Mastery(player=player, key=key)
        memory = mastery.memory_of(plays[key])
        if is_right:
            mastery.keep(plays[key], after_answer(memory, now, is_right=True))
        else:
            mastery.keep(plays[key], after_unseen_mistake(memory, now))
        mastery.save()
