"""A shoe at the practice table: giving the count, ending it early, and having it graded."""

from dataclasses import replace

from games.engine.errors import IllegalAction
from games.models import Player, Practice, PracticeShoe, Shoe
from games.models.practice import SHOES_KEPT, Answer, PracticeState
from games.selectors.practice.progress import graded_shoes
from games.selectors.practice.report import Report, read_report
from games.selectors.snapshot import snapshot
from games.selectors.state import TableState, load_table
from games.services import limits
from games.services.course.enrolment import lock_course
from games.services.errors import Stale
from games.services.table import questions, shoes
from games.services.table.locking import LockedTable, lock_table, save_table
from games.services.table.notices import announce
from games.services.table.play import Played, own_seat
from games.services.transactions import writing

ANSWERED = "That question has already been answered. This is the table now."


def answer(table_id: str, player: Player, given: Answer) -> Played:
    """The first answer stands. The same one again changes nothing."""
    limits.spend("answers", player.pk)
    with writing():
        locked = lock_table(table_id)
        practice = _own_practice(locked, player)
        if given in practice.answers:
            return Played(locked, player)
        if not (practice.is_asking and locked.table.last_round_id == given.round):
            raise Stale(ANSWERED)
        answers = (*practice.answers, given)
        locked.table.practice = replace(practice, answers=answers, is_asking=False)
        save_table(locked)
    announce(locked)
    return Played(locked, player)


def end_early(table_id: str, player: Player) -> None:
    with writing():
        locked = lock_table(table_id)
        practice = _own_practice(locked, player)
        if locked.live_round:
            raise IllegalAction("The shoe can be ended when this round is over.")
        if not (locked.live_shoe or practice.is_over):
            raise IllegalAction("No shoe is in use. The next deal shuffles one.")
        questions.end_shoe(locked)
        save_table(locked)
    announce(locked)


def grade(table_id: str, player: Player, shoe_id: str) -> None:
    """Keeps the shoe's grades, retires it and opens the betting again. A repeat changes nothing."""
    with snapshot():
        state = load_table(table_id)
        practice = _own_practice(state, player)
        if shoe_id in graded_shoes(player).values_list("shoe", flat=True):
            return
    shoe = _finished_shoe(state, practice, shoe_id)
    # This may have to compute indices, so no lock is held. A finished shoe no longer changes.
    report = read_report(shoe_id, player, practice)
    with writing():
        locked = lock_table(table_id)
        lock_course(player)
        if PracticeShoe.objects.filter(shoe=shoe).exists():
            return
        _keep(player, shoe, practice, report)
        _make_ready_for_next_shoe(locked, player)
    announce(locked)


def _own_practice(state: TableState, player: Player) -> PracticeState:
    own_seat(state, player)
    if state.table.practice is None:
        raise IllegalAction("This is not a practice table, so nobody asks for the count here.")
    return state.table.practice


def _finished_shoe(state: TableState, practice: PracticeState, shoe_id: str) -> Shoe:
    is_finished = practice.is_over and not practice.is_asking
    if not (is_finished and state.round and state.round.row.shoe_id == shoe_id):
        raise Stale("That shoe is not waiting to be graded. This is the table now.")
    return state.round.row.shoe


def _keep(player: Player, shoe: Shoe, state: PracticeState, report: Report) -> None:
    defaults = {"stored_setup": state.setup.as_json()}
    practice, _ = Practice.objects.get_or_create(defaults, player=player)
    practice.shoes.create(
        shoe=shoe,
        stored_state=state.as_json(),
        stored_scores=report.scores,
        is_whole=report.is_whole,
        spread_earned=report.earnings.spread,
    )
    surplus = practice.shoes.order_by("-pk").values_list("pk", flat=True)[SHOES_KEPT:]
    practice.shoes.filter(pk__in=list(surplus)).delete()
    if report.is_whole:
        for part, score in report.scores.items():
            if score.beats(practice.bests[part]):
                practice.stored_bests[part] = score
        practice.save(update_fields=["stored_bests"])


def _make_ready_for_next_shoe(locked: LockedTable, player: Player) -> None:
    locked.table.practice = PracticeState(_own_practice(locked, player).setup)
    shoes.retire(locked)
    save_table(locked)
