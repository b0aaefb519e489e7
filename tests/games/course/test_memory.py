from datetime import UTC, datetime, timedelta

from games.strategy.course.memory import Level, after_answer, after_unseen_mistake

NOW = datetime(2026, 3, 1, tzinfo=UTC)


def history(*answers):
    """Each answer is given when the last falls due. Yields the level, and the wait that follows."""
    memory = None
    for is_right in answers:
        now = memory.due_at if memory else NOW
        memory = after_answer(memory, now, is_right=is_right)
        yield memory.level, memory.due_at - now


def test_what_is_known_at_first_sight_comes_back_ever_more_rarely():
    levels, waits = zip(*history(True, True, True), strict=True)
    assert set(levels) == {Level.MASTERED}
    assert timedelta(days=1) < waits[0] < waits[1] / 2 < waits[2] / 4


def test_a_mistake_comes_back_in_minutes_until_it_is_right_twice():
    assert list(history(False, True, False, True, True)) == [
        (Level.MISSED, timedelta(minutes=1)),
        (Level.CORRECTED, timedelta(minutes=5)),
        (Level.MISSED, timedelta(minutes=1)),
        (Level.CORRECTED, timedelta(minutes=5)),
        (Level.MASTERED, timedelta(days=1)),
    ]


def test_mastery_is_lost_by_a_mistake():
    assert [level for level, _ in history(True, False)] == [Level.MASTERED, Level.MISSED]


def test_a_mistake_outside_a_lesson_is_due_at_once():
    memory = after_unseen_mistake(after_answer(None, NOW, is_right=True), NOW)
    assert (memory.level, memory.due_at) == (Level.MISSED, NOW)
