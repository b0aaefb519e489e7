"""Sitting down at the practice table."""

from dataclasses import replace

from games.engine.errors import IllegalAction
from games.models import Game, Player, Practice, Table
from games.models.practice import PracticeSetup, PracticeState
from games.selectors.practice.progress import practice_table_of
from games.services.course.enrolment import lock_course
from games.services.table import seating
from games.services.table.locking import lock_table, save_table
from games.services.table.notices import announce
from games.services.transactions import writing
from games.services.wallet import lock_wallets, open_house_wallet

ROUND_IN_PLAY = (
    "These settings need a new shoe, and you are in the middle of a round. "
    "Go back to the table and finish it first."
)


def sit_down(player: Player, game: Game, setup: PracticeSetup) -> Table:
    """A player has one practice table. It is kept if its shoe can go on under the new set-up."""
    table = practice_table_of(player)
    if table and not _adjust(table.pk, game, setup):
        seating.leave_if_between_rounds(table.pk, player)
        if player.seats.filter(table=table).exists():
            raise IllegalAction(ROUND_IN_PLAY)
    with writing():
        # Two clicks at once queue on the wallet, so the second finds the first one's table.
        lock_wallets([open_house_wallet(player)])
        lock_course(player)
        table = practice_table_of(player) or _open(player, game, setup)
        Practice.objects.update_or_create({"stored_setup": setup.as_json()}, player=player)
    return table


def _adjust(table_id: str, game: Game, setup: PracticeSetup) -> bool:
    """Returns whether the table could take the set-up."""
    with writing():
        locked = lock_table(table_id)
        practice = locked.table.practice
        if not (practice and locked.table.game == game):
            return False
        if not setup.can_take_over_from(practice.setup):
            return False
        locked.table.practice = replace(practice, setup=setup)
        save_table(locked)
    announce(locked)
    return True


def _open(player: Player, game: Game, setup: PracticeSetup) -> Table:
    table = seating.open_table(player, game, seats=setup.computers + 1, computers=setup.computers)
    table.entry = Table.Entry.LOCKED
    table.practice = PracticeState(setup)
    table.save(update_fields=["entry", "stored_practice"])
    player.count_system = setup.count
    player.save(update_fields=["count_system"])
    return table
