"""A mistake at a table brings its cell back in the course."""

from datetime import datetime

from games.engine.rules import Rules
from games.models import Decision, Player
from games.selectors.coach.books import is_ready
from games.selectors.course.syllabuses import plays_for
from games.selectors.my_game import game_of
from games.selectors.state import RoundState
from games.services.players import lock_player
from games.services.transactions import writing_unsynced
from games.strategy.course.memory import after_unseen_mistake
from games.strategy.grades import Grade

from .answers import mastery_of


def make_due(round_: RoundState, just_graded: list[Decision]) -> None:
    owners = {bet.seat: bet.wallet.player for bet in round_.bets}
    rules = round_.game.rules
    for decision in just_graded:
        if decision.round_id != round_.row.pk or not decision.is_own or not decision.grade:
            continue
        grade = Grade.from_json(decision.grade)
        player = owners[decision.seat]
        if player and grade.cost and grade.cell and _is_chart_of(player, rules):
            _lapse(player, grade.cell, plays_for(rules)[grade.cell], decision.made_at)


def _is_chart_of(player: Player, rules: Rules) -> bool:
    """A move never waits for a book. Their game's is computed as soon as they see the course."""
    own_rules = game_of(player).rules
    return is_ready(own_rules) and plays_for(own_rules) == plays_for(rules)


def _lapse(player: Player, key: str, play: str, made_at: datetime) -> None:
    with writing_unsynced():
        if not lock_player(player).is_active:
            return
        mastery = mastery_of(player, key)
        # Two requests may both have graded the decision, or it may be graded after a later answer.
        if mastery.pk and mastery.reviewed_at >= made_at:
            return
        mastery.keep(play, after_unseen_mistake(mastery.memory_of(play), made_at))
        mastery.save()
