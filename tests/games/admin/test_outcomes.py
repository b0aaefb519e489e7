import csv
import io

import pytest

from games.admin.rounds import RoundAdmin
from games.engine.moves import parse_move
from games.models import Round
from games.services.table import play, seating
from tests.factories import TableFactory, play_round

LIST = "/admin/games/round/"


@pytest.fixture
def rounds(ada, bob, table, stack, time_machine):
    """Three rounds with a win, of which two have two. Then a loss, and one in play."""
    stack("9S 7H 9H TC TS TD", "TS TD 7H TH TC KC", "TS 7H TD TC", *["TS TH 6D 9C"] * 2)
    time_machine.move_to("2026-03-01 12:00Z")
    split = play_round(table, ada, "split stand stand").round
    time_machine.move_to("2026-04-01 12:00Z")
    shared = TableFactory(player=ada, seats=2)
    seating.join(shared.pk, bob)
    for player in (ada, bob):
        play_round(shared, player)
    for player in (ada, bob):
        both = play.act(shared.pk, player, parse_move("stand")).view().round
    bobs = play_round(TableFactory(player=bob, casino="single-deck"), bob, "stand").round
    lost = play_round(TableFactory(player=ada), ada, "stand").round
    in_play = play_round(TableFactory(player=bob), bob).round
    return {"split": split, "both": both, "bobs": bobs, "lost": lost, "open": in_play}


def exported(client, query, ticked, **form):
    form |= {"action": "export_csv", "index": 0, "_selected_action": ticked}
    text = client.post(f"{LIST}?{query}", form).getvalue().decode("utf-8-sig")
    return [(row["round"], row["seat"]) for row in csv.DictReader(io.StringIO(text))]


def test_each_round_is_listed_and_exported_once(rounds, as_staff, monkeypatch):
    monkeypatch.setattr("games.selectors.history.BATCH", 1)
    expectations = {
        "outcome=win": "bobs both split",
        "outcome=win&o=2": "split both bobs",
        "outcome=win&player=ada": "both split",
        "outcome=win&q=bob": "bobs both",
        "outcome=win&q=bob&player=ada": "both",
        "outcome=win&player=nobody": "",
        "outcome=win&dealt_at__year=2026&dealt_at__month=3": "split",
        "outcome=win&casino__id__exact={bobs.casino.pk}": "bobs",
        "outcome=win&shoe={both.shoe}": "both",
        "outcome=win&q={split.id}": "split",
        "outcome=lose": "lost",
        "outcome=nonsense": "",
        "outcome=open&player=bob": "open",
        "outcome=open&q=ada": "",
        "outcome=open&q=nobody": "",
        "player=ada": "lost both split",
    }
    for pattern, names in expectations.items():
        query = pattern.format(**rounds)
        ids = [rounds[name].id for name in names.split()]
        listed = as_staff.get(f"{LIST}?{query}").context["cl"]
        assert ([row.pk for row in listed.result_list], listed.result_count) == (ids, len(ids))
        settled = Round.objects.filter(pk__in=ids).exclude(settled_at=None)
        seats = settled.order_by("-dealt_at", "bets__seat")
        expected = [(key, str(seat)) for key, seat in seats.values_list("pk", "bets__seat")]
        assert exported(as_staff, query, rounds["lost"].id, select_across=1) == expected, query


def test_an_outcomes_list_has_pages_dates_and_ticks(rounds, as_staff, monkeypatch):
    monkeypatch.setattr(RoundAdmin, "list_per_page", 2)
    reply = as_staff.get(f"{LIST}?outcome=win&p=2")
    assert [row.pk for row in reply.context["cl"].result_list] == [rounds["split"].id]
    assert "March 2026" in reply.text
    assert "April 2026" in reply.text
    ticked = [rounds["split"].id, rounds["lost"].id]
    assert exported(as_staff, "outcome=win", ticked, select_across=0) == [(ticked[0], "1")]


def test_the_history_lists_a_round_once_however_many_hands_match(rounds, as_ada):
    listed = as_ada.get("/api/rounds/?outcome=win").json()["results"]
    assert [row["id"] for row in listed] == [rounds["both"].id, rounds["split"].id]


@pytest.mark.parametrize(
    "query", ["p=" + "9" * 30, "casino__id__exact=x", "dealt_at__year=1", "o=9"]
)
def test_a_strange_address_is_no_error(rounds, as_staff, query, monkeypatch):
    monkeypatch.setattr(RoundAdmin, "list_per_page", 2)
    assert as_staff.get(f"{LIST}?outcome=win&{query}").status_code in (200, 302)
