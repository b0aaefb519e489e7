"""Any rules have a chart, a wallet card and a comparison, at addresses that can be shared."""

import re
from html import unescape

import pytest

from games.engine.rules import Rules
from games.models import Casino, Round
from tests.factories import TableFactory, play_round
from tests.games.views.test_learn import hidden, read

pytestmark = pytest.mark.usefixtures("db")

STRIP = "6-decks,h17,das,4-hands,resplit-aces,surrender"
EUROPEAN = "6-decks,s17,double-9-11,das,no-hole-card"


def main_of(reply):
    return re.search(r"<main.*</main>", reply.text, re.S)[0]


def test_words_give_the_same_chart_as_a_casino_with_those_rules(client):
    by_words = client.get(f"/learn/charts/{STRIP}/").context
    assert by_words["sections"] == client.get("/learn/charts/vegas-strip/").context["sections"]
    page = read(client, f"charts/{STRIP}/")
    assert "House edge 0.46%" in page
    assert "16 S S S S S H H Rh Rh Rh" in page


def test_a_chart_offers_one_spelling_of_its_address(client):
    assert "/learn/charts/1-deck,s17/" in read(client, "charts/1-DECK/")


@pytest.mark.parametrize("path", [f"charts/{EUROPEAN}/", f"compare/{EUROPEAN}/dubai/"])
def test_an_address_shows_everyone_the_same(client, as_ada, path):
    assert main_of(as_ada.get(f"/learn/{path}")) == main_of(client.get(f"/learn/{path}"))


def test_a_square_of_a_custom_chart_has_values_and_a_drill(client):
    detail = client.get(f"/learn/charts/{EUROPEAN}/?cell=hard11-10", HTTP_HX_REQUEST="true").text
    assert "</b> Hit." in detail
    assert "may still draw a blackjack" in detail
    drill = client.get(unescape(re.search(r'href="(/learn/drills/[^"]*)"', detail)[1]))
    assert drill.context["cell"].key == "hard11-10"
    assert not drill.context["rules"].hole_card


@pytest.mark.parametrize(
    "path",
    [
        *("charts/{}/", "charts/{}/card/", "compare/dubai/{}/", "compare/?first={}"),
        *("basics/?rules={}", "drills/soft/?rules={}", "calculator/?rules={}", "rules/?second={}"),
    ],
)
@pytest.mark.parametrize(
    ("key", "status", "said"),
    [
        ("6-decks,<b>", 400, "'<b>', which is not a rule"),
        ("6-decks,no-peek", 400, "These rules are impossible"),
        ("atlantis", 404, "No casino or rule here is called 'atlantis'"),
    ],
)
def test_a_bad_address_says_what_is_wrong(client, path, key, status, said):
    reply = client.get(f"/learn/{path.format(key)}")
    assert reply.status_code == status
    assert said in unescape(reply.text)
    assert "<b>" not in reply.text


def test_a_wallet_card_names_its_rules_and_joins_rows_that_play_alike(client):
    page = read(client, "charts/european/card/")
    assert "dealer stands on soft 17, no hole card, double on hard 9 to 11" in page
    assert "4–8 H H H H H H H H H H 9 H Dh" in page
    assert "13–16 S S S S S H H H H H 17–20 S S" in page


def test_the_strip_differs_from_las_vegas_in_17_squares(client):
    reply = client.get("/learn/compare/vegas-strip/las-vegas/")
    plays = {
        each.cell.key: f"{each.first.code} {each.second.code}"
        for each in reply.context["differing"]
    }
    splits = ["pair2-2", "pair2-3", "pair3-2", "pair3-3", "pair4-5", "pair4-6", "pair6-2"]
    assert plays == {
        **dict.fromkeys(["hard15-10", "hard15-1", "hard16-9", "hard16-10", "hard16-1"], "Rh H"),
        **dict.fromkeys(["soft18-2", "soft19-6"], "Ds S"),
        **dict.fromkeys(splits, "P H"),
        "hard11-1": "Dh H",
        "hard17-1": "Rs S",
        "pair8-1": "Rp P",
    }
    page = read(client, "compare/vegas-strip/las-vegas/")
    assert "5 rules differ Rule Vegas Strip Las Vegas Dealer on soft 17 Hits Stands" in page
    assert "Better for you: Vegas Strip, by 0.12%" in page
    assert "Better for you: Vegas Strip" in read(client, "compare/las-vegas/vegas-strip/")


def test_without_splitting_a_pair_is_compared_as_its_total(client):
    page = read(client, "compare/classic/single-deck/")
    assert "Pair of 8s against 6 S P" in page
    assert "Pair of 10s" not in page


def test_two_custom_games_are_told_apart_and_a_rule_without_effect_is_no_difference(client):
    page = read(client, "compare/6-decks,no-insurance/no-insurance,even-money,cut-50/")
    assert "1 rule differs Rule First game Second game Shuffle" in page
    assert "The charts are the same" in page
    assert "the same edge" in page


@pytest.mark.parametrize(
    ("query", "pair"),
    [
        ("first=european", "european/vegas-strip"),
        ("second=european", "vegas-strip/european"),
        ("first=vegas-strip", "vegas-strip/strip-6-5"),
    ],
)
def test_a_comparison_starts_with_my_game_or_else_with_another(client, query, pair):
    assert client.get(f"/learn/compare/?{query}").url == f"/learn/compare/{pair}/"


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("", "charts/1-deck,s17"),
        ("first=dubai", "compare/dubai/1-deck,s17"),
        ("second=dubai", "compare/1-deck,s17/dubai"),
    ],
)
def test_the_form_leads_to_the_address_of_its_rules(client, query, address):
    answers = hidden(client.get(f"/learn/rules/?{query}")) | Rules(decks=1).as_dict()
    assert client.get("/learn/rules/", answers).url == f"/learn/{address}/"


def test_the_form_refuses_impossible_rules_and_keeps_them(client):
    reply = client.get("/learn/rules/", Rules(decks=3).as_dict() | {"peek": False})
    assert "hit and stay alone" in reply.text
    assert '<option value="3" selected>' in reply.text


@pytest.mark.parametrize(("rules", "key"), [({}, "las-vegas"), ({"decks": 1}, "1-deck,s17")])
def test_a_table_and_its_rounds_link_to_their_chart(as_ada, ada, stack, rules, key):
    table = TableFactory(player=ada, rules=rules)
    stack("TS 9H TD 9C")
    play_round(table, ada, "stand")
    round_path = f"/rounds/{Round.objects.get().pk}/"
    for path in (f"/tables/{table.pk}/", f"/tables/{table.pk}/rules/", round_path):
        assert f'href="/learn/charts/{key}/"' in as_ada.get(path).text


def test_a_round_keeps_its_chart_when_the_casino_changes(as_ada, ada, table, stack):
    stack("TS 9H TD 9C")
    play_round(table, ada, "stand")
    Casino.objects.filter(slug="las-vegas").update(rules={"decks": 1})
    page = as_ada.get(f"/rounds/{Round.objects.get().pk}/")
    assert 'href="/learn/charts/6-decks,s17/"' in page.text
