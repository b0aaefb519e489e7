import pytest

from games.engine.moves import Action, Move
from games.models import Decision, Mastery
from games.selectors.course.syllabuses import plays_for
from games.services import coach
from games.services.table import play
from tests.course import choose, course_of
from tests.factories import TableFactory


@pytest.fixture
def thirteen_against_six(ada, stack):
    def deal_and(action, casino):
        table = TableFactory(player=ada, casino=casino)
        stack("TS 6D 3H TC 8S 9S")
        play.bet(table.pk, ada, 5000)
        play.act(table.pk, ada, Move(action))
        return table

    return deal_and


def test_a_mistake_under_the_same_chart_is_due_at_once(as_ada, thirteen_against_six):
    thirteen_against_six(Action.HIT, "vegas-strip")
    assert course_of(as_ada)["due"] == ["hard13-6"]
    assert "1 hand is due for review" in as_ada.get("/").text
    assert as_ada.get("/learn/course/review/hands/").context["question"].cell.key == "hard13-6"


def test_the_right_play_changes_nothing(thirteen_against_six):
    thirteen_against_six(Action.STAND, "vegas-strip")
    assert not Mastery.objects.exists()


def test_a_mistake_under_another_chart_changes_nothing(as_ada, ada, thirteen_against_six):
    choose(ada, "single-deck")
    assert course_of(as_ada)["due"] == []
    table = thirteen_against_six(Action.HIT, "vegas-strip")
    assert plays_for(table.rules) != plays_for(ada.my_game.rules)
    assert not Mastery.objects.exists()


def test_a_mistake_that_is_graded_twice_counts_once(thirteen_against_six):
    thirteen_against_six(Action.HIT, "vegas-strip")
    Decision.objects.update(grade=None)
    coach.grade_stored_round(Decision.objects.get().round_id)
    assert Mastery.objects.get().reviews == 1
