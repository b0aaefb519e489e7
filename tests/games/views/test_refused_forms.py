"""What a repeat is told when the first form was refused, failed, or led to a sign-in that ended."""

from unittest.mock import patch

import pytest
from django.db import OperationalError

from games.models import Bet, Decision, Player, Table
from games.selectors.wallet import balance_of
from games.services.wallet import adjust
from tests.factories import PASSWORD, play_round
from tests.forms import Browser, age_receipts
from tests.notation import dollars

from .test_seats import DEFAULTS
from .test_sent_twice import SIGN_UP, new_guest, sign_up_form

ADJUST = "/admin/games/ledgerentry/add/"


def sign_out(browser):
    browser.post("/account/sign-out/", browser.form("/account/"))


def test_being_sent_to_sign_in_is_not_taken_for_success(ada):
    browser = Browser(ada)
    form = browser.form("/account/delete/", password=PASSWORD)
    sign_out(browser)
    browser.post("/account/delete/", form)
    age_receipts(minutes=16)
    assert browser.post("/account/delete/", form).url.startswith("/account/sign-in/")
    assert Player.objects.get().is_active


def test_a_host_who_was_short_can_send_the_form_again(ada, staff):
    browser = Browser(ada)
    form = browser.form("/host/dubai/", **DEFAULTS, seats=2)
    adjust(ada, -dollars(4700), "A fine", staff)
    assert "and you have $300" in browser.post("/host/dubai/", form).text
    adjust(ada, dollars(4700), "Pardoned", staff)
    assert browser.post("/host/dubai/", form).url == Table.objects.get().get_absolute_url()


def test_a_code_page_reloaded_after_signing_out_does_not_deny_the_account(db):
    browser = new_guest()
    form = sign_up_form(browser)
    browser.post(SIGN_UP, form)
    sign_out(browser)
    page = browser.post(SIGN_UP, form).text
    assert "took effect when it was first sent" in page
    assert 'id="secret"' not in page
    assert browser.get("/api/me/").status_code == 401


def test_an_adjustment_that_fails_half_way_is_paid_once_by_its_reload(transactional_db, ada, staff):
    browser = Browser(staff)
    browser.raise_request_exception = False
    form = browser.form(ADJUST, player="ada", amount="100", reason="A gift")
    with patch("games.admin.ledger.LedgerAdmin.log_addition", side_effect=OperationalError):
        assert browser.post(ADJUST, form).status_code == 503
    browser.post(ADJUST, form)
    assert balance_of(ada) == dollars(5100)


def test_a_script_that_sends_an_old_form_again_is_not_told_that_it_acted(ada, staff):
    browser = Browser(staff)
    form = browser.form(ADJUST, player="ada", amount="100", reason="Daily")
    browser.post(ADJUST, form)
    age_receipts(days=1)
    assert browser.post(ADJUST, form).status_code == 409


def test_a_bet_sent_twice_without_scripts_succeeds_twice(as_ada, ada, table, stack):
    stack("2S 9H 3D TC")
    form = {"amount": "50", "step": ada.seats.get().step}
    replies = [as_ada.post(f"/tables/{table.pk}/bet/", form) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [302, 302]
    other = as_ada.post(f"/tables/{table.pk}/bet/", form | {"amount": "60"})
    assert "already been made" in other.text
    assert Bet.objects.count() == 1


@pytest.mark.parametrize(("second", "status"), [("hit", 302), ("stand", 200)])
def test_only_the_same_move_again_counts_as_a_success(as_ada, ada, table, stack, second, status):
    stack("2S 9H 3D TC 2D")
    step = play_round(table, ada).you.step
    for action in ("hit", second):
        reply = as_ada.post(f"/tables/{table.pk}/act/", {"action": action, "step": step})
    assert (reply.status_code, Decision.objects.count()) == (status, 1)
