from functools import partial

import pytest
from django.db import IntegrityError, transaction

from games.engine.errors import Invalid
from games.engine.moves import parse_move
from games.models import Bet, Decision, LedgerEntry, Wallet
from games.models.ledger import LedgerIsFinal
from games.selectors.audit import audit
from games.selectors.wallet import balance_of
from games.services.table import play, seating
from games.services.wallet import adjust
from tests.factories import TableFactory, play_round
from tests.notation import dollars
from tests.threads import at_once

LOSES, UNDECIDED = "TS 9H 7D TC", "2S 9H 3D TC 2D 2C 2H"


@pytest.mark.parametrize(("bet", "balance"), [(4950, 50), (4951, 500), (5000, 500)])
def test_a_balance_under_fifty_is_raised_to_five_hundred(ada, table, stack, bet, balance):
    stack(LOSES)
    you = play_round(table, ada, "stand", bet=bet).you
    assert (you.balance, you.topped_up) == (dollars(balance), balance == 500)
    assert Bet.objects.get().net == -dollars(bet)


def test_the_top_up_waits_for_a_stake_at_another_table(ada, table, stack):
    stack(LOSES, LOSES)
    other = TableFactory(player=ada)
    play_round(other, ada, bet=100)
    assert play_round(table, ada, "stand", bet=4900).you.balance == 0
    assert play.act(other.pk, ada, parse_move("stand")).view().you.balance == dollars(500)


def test_the_database_refuses_an_overdraft_and_a_second_payout(ada, table, stack):
    stack("AS 9H KD 7C")
    play_round(table, ada)
    with pytest.raises(IntegrityError), transaction.atomic():
        Wallet.objects.update(balance=-1)
    for kind in ("payout", "refund"):
        with pytest.raises(IntegrityError), transaction.atomic():
            ada.wallet.entries.create(kind=kind, amount=1, balance=1, bet=Bet.objects.get())


def test_the_ledger_is_never_edited(ada):
    entry, entries = LedgerEntry.objects.get(), LedgerEntry.objects.all()
    for edit in (entry.save, entry.delete, entries.delete, partial(entries.update, amount=1)):
        with pytest.raises(LedgerIsFinal):
            edit()


@pytest.mark.parametrize(
    ("amount", "reason", "cause"),
    [(0, "why", "change nothing"), (5, " ", "needs a reason"), (-5001, "why", "with −\\$1")],
)
def test_a_bad_adjustment_is_refused(ada, staff, amount, reason, cause):
    with pytest.raises(Invalid, match=cause):
        adjust(ada, dollars(amount), reason, staff)


def test_ten_copies_of_one_move_have_one_winner(transactional_db, ada, table, stack):
    stack(UNDECIDED)
    step = play_round(table, ada).you.step
    results = at_once([partial(play.act, table.pk, ada, parse_move("hit"), step=step)] * 10)
    assert results.count("stale") == 9
    assert Decision.objects.count() == 1
    assert audit() == []


def test_two_tables_cannot_spend_the_same_chips(transactional_db, ada, stack):
    stack(*[UNDECIDED] * 8)
    tables = TableFactory.create_batch(8, player=ada)
    results = at_once([partial(play.bet, each.pk, ada, dollars(3000)) for each in tables])
    assert results.count("insufficient_funds") == 7
    assert balance_of(ada) == dollars(2000)
    assert audit() == []


def test_clicks_at_once_open_one_solo_table(transactional_db, ada, table):
    seating.leave(table.pk, ada)
    assert len(set(at_once([partial(seating.solo_table, ada, table.game)] * 6))) == 1
