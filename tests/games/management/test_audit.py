import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests.factories import play_round


@pytest.fixture(autouse=True)
def _played(ada, table, stack):
    stack("8S AH 8H 8C 6S KH AD AC 2S 9H 3D TC")
    play_round(table, ada, "insure:100 split hit hit stand")
    play_round(table, ada)


def test_untouched_rows_pass():
    call_command("audit", stdout=(out := io.StringIO()))
    assert out.getvalue() == "Everything matches. Wallets: 1. Rounds: 2.\n"


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE games_wallet SET balance = balance + 1", "but the ledger says"),
        ("UPDATE games_ledgerentry SET amount = 1 WHERE kind = 'payout'", "does not lead"),
        ("UPDATE games_ledgerentry SET bet_id = NULL WHERE kind = 'split'", "does not belong"),
        ("DELETE FROM games_ledgerentry WHERE kind = 'insurance'", "ledger entries differ"),
        ("UPDATE games_wallet SET opening_balance = 1", "does not lead"),
        ("UPDATE games_bet SET player_id = NULL", "counts for the wrong player"),
        ("UPDATE games_seat SET player_id = NULL", "not its wallet's owner's"),
        ("UPDATE games_round SET rules_version = 99", "does not know version 99"),
        ("UPDATE games_hand SET total = 21", "hands differ"),
        ("UPDATE games_bet SET net = 0", "result differs"),
        ("UPDATE games_round SET cards = REPLACE(cards, 'AH', 'AC')", "not the next ones"),
        ("UPDATE games_round SET settled_at = NULL", "does not end where"),
        ("UPDATE games_decision SET kind = 'surrender' WHERE kind = 'hit'", "cannot be replayed"),
        ("UPDATE games_totals SET figures = '{\"wins\": 9}' WHERE span = 'day'", "totals differ"),
        ("DELETE FROM games_totals WHERE span = 'quarter'", "totals differ"),
        ("UPDATE games_standing SET winnings = winnings + 1", "standings differ"),
        ("UPDATE games_heat SET cost = cost + 0.01", "mistakes differ"),
        ("UPDATE games_bet SET decision_value = 0", "review differs"),
    ],
)
def test_a_tampered_row_is_caught(tampering, finding):
    with connection.cursor() as cursor:
        cursor.execute(tampering)
    with pytest.raises(CommandError) as failure:
        call_command("audit", stdout=(out := io.StringIO()))
    assert failure.value.returncode == 1
    assert finding in out.getvalue()
