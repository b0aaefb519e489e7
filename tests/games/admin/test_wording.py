"""What the admin says is true of the row that it shows."""

import re

import pytest
from django.contrib.auth.models import Permission

from games.models import Round
from tests.conftest import signed_in
from tests.factories import PlayerFactory, TableFactory, play_round

ADJUST = "/admin/games/ledgerentry/add/"


@pytest.fixture
def played(ada, table, stack):
    stack("TS 9H TD 9C")
    return Round.objects.get(pk=play_round(table, ada, "stand").round.id)


def page_of(client, row):
    return client.get(f"/admin/games/{row._meta.model_name}/{row.pk}/change/").text


def test_a_round_and_its_table_say_whose_rules_apply(as_staff, ada, played):
    custom = TableFactory(player=ada, rules={"surrender": True})
    custom_round = Round.objects.get(pk=play_round(custom, ada).round.id)
    for row in (played, played.table):
        page = page_of(as_staff, row)
        assert "Not the casino" not in page
        assert "The casino’s own" in page
    for row in (custom_round, custom):
        page = page_of(as_staff, row)
        assert "Custom rules or limits, chosen by the host" in page
        assert "The casino’s own" not in page


def test_a_players_page_claims_no_powers_that_they_lack(as_staff, ada):
    clerk = PlayerFactory(is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_player"))
    for client in (as_staff, signed_in(clerk)):
        page = page_of(client, ada)
        assert "Whether they may open the admin." in page
        for claim in ("May open", "May sign in", "Designates that", "3 to 20 letters"):
            assert claim not in page


@pytest.mark.parametrize(
    ("amount", "said"),
    [
        ("-100", "Adjustment −$100 for ada. The balance is now $4,900."),
        ("-4990", "That left $10, which set off a top-up of $490. The balance is now $500."),
    ],
)
def test_an_adjustment_says_what_it_led_to(as_staff, ada, amount, said):
    form = {"player": "ada", "amount": amount, "reason": "A test"}
    assert said in as_staff.post(ADJUST, form, follow=True).text


def test_an_adjustment_says_when_a_top_up_is_held_back(as_staff, ada, table, stack):
    stack("TS 9H TD 9C")
    play_round(table, ada)
    form = {"player": "ada", "amount": "-4940", "reason": "A test"}
    page = as_staff.post(ADJUST, form, follow=True).text
    assert "The balance is now $10. There is no top-up while they have a stake in play." in page


def test_an_adjustment_needs_a_whole_name_and_suggests_one(as_staff, ada):
    page = as_staff.post(ADJUST, {"player": "ad", "amount": "5", "reason": "A test"}).text
    assert "No player has that name. Names that contain it: ada." in page


@pytest.mark.parametrize(("zone", "mark"), [("", "UTC"), ("Asia/Tokyo", "JST")])
def test_every_time_has_its_zone(as_staff, ada, played, zone, mark):
    as_staff.cookies["tz"] = zone
    for row in (played, played.shoe, played.table, ada, ada.wallet.entries.first()):
        listed = as_staff.get(f"/admin/games/{row._meta.model_name}/").text
        for page in (listed, page_of(as_staff, row)):
            after_times = re.findall(r"\b\d?\d:\d\d(?::\d\d)?\s?([\w.]*)", page)
            assert set(after_times) == {mark}, row


def test_djangos_own_pages_name_the_zone(as_staff, ada):
    as_staff.cookies["tz"] = "Asia/Tokyo"
    for path in (f"games/player/{ada.pk}/history/", "axes/accessattempt/"):
        assert "Times are in Asia/Tokyo." in as_staff.get(f"/admin/{path}").text
