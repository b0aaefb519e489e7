"""Wallets other than a player's own at the house go through the same services and ledger."""

import pytest
from django.db import IntegrityError
from django.utils import timezone

from games.models import Heat, LedgerEntry, Standing, Totals, Wallet
from games.selectors.audit import audit
from games.selectors.wallet import balance_of
from games.services import wallet
from games.services.table import seating
from games.services.table.locking import lock_table, save_table
from games.services.transactions import writing
from tests.factories import TableFactory, play_round
from tests.notation import dollars


@pytest.fixture
def shared(ada):
    return TableFactory(player=ada, seats=3)


def seat_with(table, **policy):
    with writing():
        chips = Wallet.objects.create(is_counted=False, **policy)
        wallet.grant_opening_balance(chips, timezone.now())
        locked = lock_table(table.pk, newcomer=chips)
        seating.sit_down(locked, chips)
        save_table(locked)
    return chips


@pytest.fixture
def chips(shared, ada, bob):
    """Bob is alone at `shared`, with $60 that are not his own."""
    chips = seat_with(shared, player=bob, opening_balance=dollars(60), is_topped_up=False)
    seating.leave(shared.pk, ada)
    return chips


def test_other_chips_are_staked_and_paid_and_the_house_wallet_is_untouched(
    shared, bob, chips, stack
):
    stack("TS 9D TH 8C")
    view = play_round(shared, bob, "stand")
    assert (view.you.balance, view.round.yours.net) == (dollars(110), dollars(50))
    assert [entry.kind for entry in chips.entries.order_by("pk")] == ["opening", "bet", "payout"]
    assert balance_of(bob) == dollars(5000)
    assert audit() == []


def test_they_are_graded_but_not_topped_up_or_counted(shared, bob, as_bob, chips, stack):
    stack("TS 9D TH 8C 5S")
    view = play_round(shared, bob, "hit")
    assert view.round.actions[0].grade.cost > 0
    assert (view.you.balance, view.you.topped_up) == (dollars(10), False)
    assert view.you.shortfall.top_up_waits_for is None
    assert not any(model.objects.exists() for model in (Totals, Standing, Heat))
    assert as_bob.get("/api/rounds/").json()["results"] == []
    assert as_bob.get("/api/stats/").json()["rounds"] == 0
    assert as_bob.get("/api/score").json() == {"player": 0, "dealer": 0, "push": 0}
    assert audit() == []


def test_a_stake_from_other_chips_does_not_hold_back_a_top_up(shared, bob, chips, stack):
    stack("TS 9D TH 8C", "TS 9D 6H TC")
    play_round(shared, bob)
    play_round(TableFactory(player=bob), bob, "stand", bet=5000)
    assert balance_of(bob) == dollars(500)


def test_a_wallet_without_a_person_plays_beside_one(shared, ada, as_ada, as_staff, stack):
    stack("TS 9S 9D TH KH 8C")
    chips = seat_with(shared)
    round_ = play_round(shared, ada, "stand").round
    assert [(seat.name, seat.yours) for seat in round_.seats] == [
        ("ada", True),
        ("Computer", False),
    ]
    assert Wallet.objects.get(pk=chips.pk).balance == dollars(5050)
    assert set(Totals.objects.values_list("player", flat=True)) == {ada.pk}
    assert audit() == []
    for page in (shared.get_absolute_url(), f"/rounds/{round_.id}/"):
        assert "Computer" in as_ada.get(page).text
    for page in ("ledgerentry/", "table/", f"round/{round_.id}/change/"):
        assert "Computer" in as_staff.get(f"/admin/games/{page}").text


def test_a_player_has_one_house_wallet(ada):
    with pytest.raises(IntegrityError):
        Wallet.objects.create(player=ada)


def test_no_money_moves_in_a_wallet_that_is_not_locked(ada):
    entry = LedgerEntry(wallet=ada.wallets.get(), kind="adjustment", amount=1, reason="Why not")
    with pytest.raises(RuntimeError, match="lock_wallets"):
        wallet.post(entry)


def test_a_wallets_lock_ends_with_its_transaction(transactional_db, ada):
    with writing():
        wallet.lock_wallets([ada.wallet])
    entry = LedgerEntry(wallet=ada.wallet, kind="adjustment", amount=1, reason="Why not")
    with writing(), pytest.raises(RuntimeError, match="lock_wallets"):
        wallet.post(entry)


def test_a_wallet_has_one_seat_at_a_table(shared):
    chips = seat_with(shared)
    with pytest.raises(IntegrityError):
        shared.seats.create(number=3, wallet=chips)
