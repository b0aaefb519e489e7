import re

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Casino, LedgerEntry, Round, Shoe
from games.selectors.wallet import balance_of
from games.services.table import seating
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.notation import dollars

ADJUST = "/admin/games/ledgerentry/add/"


@pytest.fixture
def played(ada, table, stack):
    stack("AS 9H KD 7C")
    return play_round(table, ada)


def edit_casino(client, **changes):
    casino = Casino.objects.get(slug="dubai")
    form = {"name": "Dubai", "slug": "dubai", "felt": "violet", "min_bet": "$500", "rules": ""}
    return client.post(f"/admin/games/casino/{casino.pk}/change/", form | changes)


def test_a_casino_is_edited_in_dollars(as_staff):
    edit_casino(as_staff, max_bet="2,000", rules='{"surrender": true}')
    dubai = Casino.objects.get(slug="dubai")
    assert (dubai.max_bet, dubai.house_rules.surrender) == (dollars(2000), True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rules": '{"decks": 9}'}, "from 1 to 8"),
        ({"rules": '{"peek": false}'}, "hit and stand alone"),
        ({"rules": '{"decks": 1, "max_hands": 4}'}, "could run out"),
        ({"rules": "[]"}, "must be an object"),
        ({"rules": "0"}, "must be an object"),
        ({"rules": "[" * 5000}, "valid JSON"),
        ({"rules": r'{"decks": "\ud800"}'}, "from 1 to 8"),
        ({"min_bet": "10.50"}, "whole dollars"),
        ({"max_bet": "10"}, "cannot be below"),
    ],
)
def test_an_impossible_casino_is_refused(as_staff, changes, cause):
    assert cause in edit_casino(as_staff, **changes).text


def test_staff_adjust_a_balance_by_a_ledger_entry(as_staff, staff, ada):
    form = {"player": "ADA", "amount": "-$12.50", "reason": "Prize paid twice"}
    assert "is required" in as_staff.post(ADJUST, form | {"reason": ""}).text
    assert "would leave ada" in as_staff.post(ADJUST, form | {"amount": "-6000"}).text
    as_staff.post(ADJUST, form)
    entry = ada.wallet.entries.get(kind="adjustment")
    assert (entry.amount, entry.reason, entry.staff) == (-1250, "Prize paid twice", staff)
    assert balance_of(ada) == dollars(4987.5)
    for path in ("change", "delete"):
        assert as_staff.post(f"/admin/games/ledgerentry/{entry.pk}/{path}/").status_code == 403


def test_lesser_staff_can_neither_adjust_nor_promote(ada):
    clerk = PlayerFactory(is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="change_player"))
    client = signed_in(clerk)
    assert client.post(ADJUST, {"player": "ada", "amount": 1, "reason": "x"}).status_code == 403
    client.post(f"/admin/games/player/{ada.pk}/change/", {"is_superuser": "on"})
    ada.refresh_from_db()
    assert (ada.is_superuser, ada.is_active) == (False, False)


def test_a_shoes_seed_shows_once_it_is_retired(as_staff, ada, played):
    shoe = Shoe.objects.get()
    assert shoe.server_seed not in as_staff.get(f"/admin/games/shoe/{shoe.pk}/change/").text
    seating.leave(played.id, ada)
    assert shoe.server_seed in as_staff.get(f"/admin/games/shoe/{shoe.pk}/change/").text


def test_a_rounds_page_leads_to_everything_about_it(as_staff, played):
    seen, waiting = set(), {f"/admin/games/round/{played.round.id}/change/"}
    while waiting:
        seen.add(path := waiting.pop())
        reply = as_staff.get(path)
        assert reply.status_code == 200, path
        content = reply.text.partition('id="content"')[2]
        waiting |= set(re.findall(r'href="(/admin/games/[^"&%]+)"', content)) - seen
    kinds = {path.split("/")[3] for path in seen}
    assert kinds >= {"round", "player", "casino", "shoe", "table", "ledgerentry"}


def test_selected_rounds_export_as_csv(as_staff, played, bob):
    play_round(TableFactory(player=bob), bob)
    form = {"action": "export_csv", "_selected_action": played.round.id}
    lines = b"".join(as_staff.post("/admin/games/round/", form).streaming_content).splitlines()
    assert (Round.objects.count(), len(lines)) == (2, 2)
    assert lines[1].endswith(b"ada,50.00,50.00,0.00,AS KD,21,blackjack,9H 7C,16,,75.00,no,0.00")


@pytest.mark.parametrize("model", ["player", "shoe", "table", "ledgerentry"])
def test_no_lists_query_count_grows_with_its_rows(as_staff, played, model):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert as_staff.get(f"/admin/games/{model}/").status_code == 200
        return len(captured)

    before = queries()
    for table in TableFactory.create_batch(4):
        play_round(table, table.seats.get().player)
    assert LedgerEntry.objects.count() > 10
    assert queries() == before


@pytest.mark.parametrize(
    "query",
    ["round/?dealt_at__year=9999", "round/?dealt_at__regex=(", f"ledgerentry/?bet={10**30}"],
)
def test_a_strange_filter_is_a_bad_request(as_staff, query):
    assert as_staff.get(f"/admin/games/{query}").status_code == 400


def test_a_long_list_says_where_it_stops(as_staff, played, monkeypatch):
    monkeypatch.setattr("games.admin.parts.scale.CappedPaginator.limit", 2)
    assert "These are the first 2." in as_staff.get("/admin/games/ledgerentry/").text
