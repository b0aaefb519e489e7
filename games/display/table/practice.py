"""What a practice table says between rounds, in the coach's place."""

from games.display.amounts import signed
from games.models.practice import PracticeState
from games.selectors.coach.grading import unseen_at
from games.selectors.public.table import TableView
from games.strategy.counting import running_count


def practice_remark(table: TableView, practice: PracticeState) -> tuple[str, str]:
    """The kind of remark, and its words. The count is told only once the player has given it."""
    round_ = table.round
    system = practice.setup.system
    if round_ is None or not (table.shoe or practice.is_over):
        return "book", f"A new shoe. Count from 0 in {system.name}."
    said = practice.answer_after(round_.id)
    if said is None:
        return "", ""
    count = running_count(round_.rules.decks, unseen_at(round_), system)
    if said == count:
        return "best", f"Right: the count is {signed(count)}."
    onward = "" if practice.is_over else " Go on from that."
    return "mistake", f"You said {signed(said)}, but the count is {signed(count)}.{onward}"
