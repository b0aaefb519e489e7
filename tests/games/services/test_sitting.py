"""What a seat has won or lost in this sitting."""

from datetime import timedelta

from django.utils import timezone

from games.engine.moves import parse_move
from games.selectors.public.table import read_table
from games.services.table import play, seating
from tests.factories import TableFactory, play_round
from tests.notation import dollars

WIN = "TS 9D TH 8C "
LOSS = "TS 9D 7H TC "
BLACKJACK = "AS 9D KH 8C "


def net(view):
    return view.players[0].net


def test_it_changes_only_at_settlement(table, ada, stack):
    stack(WIN + LOSS + BLACKJACK)
    assert net(play_round(table, ada, "stand", bet=100)) == dollars(100)
    assert net(play_round(table, ada, bet=250)) == dollars(100)
    assert net(play.act(table.pk, ada, parse_move("stand")).view()) == dollars(-150)
    assert net(play_round(table, ada)) == dollars(-75)
    assert net(read_table(table.pk, None)) == dollars(-75)


def test_an_hours_break_begins_a_new_sitting(table, ada, stack, time_machine):
    stack(WIN * 5)
    time_machine.move_to(timezone.now(), tick=False)
    play_round(table, ada, "stand")
    time_machine.shift(timedelta(minutes=59))
    assert net(play_round(table, ada, "stand")) == dollars(100)
    time_machine.shift(timedelta(hours=1))
    assert net(read_table(table.pk, ada)) == 0
    assert net(play_round(table, ada, "stand")) == dollars(50)

    play_round(table, ada, bet=200)
    time_machine.shift(timedelta(hours=1))
    assert net(play.act(table.pk, ada, parse_move("stand")).view()) == dollars(200)


def test_sitting_down_again_begins_at_nothing(ada, bob, stack):
    stack(WIN)
    table = TableFactory(player=ada, seats=2)
    play_round(table, ada, "stand")
    seating.join(table.pk, bob)
    seating.leave(table.pk, ada)
    assert net(seating.join(table.pk, ada)) == 0
