import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.moves import Action
from games.models import Casino
from games.strategy.chart import CELLS, cell_of
from games.strategy.position import ranks_of
from tests.mistakes import mistake, remember

pytestmark = pytest.mark.usefixtures("db")

PAGES = [
    *("", "basics/", "calculator/", "charts/classic/", "charts/dubai/?cell=pair8-6"),
    *("charts/1-deck,s17/card/", "compare/dubai/classic/", "rules/"),
    *(f"drills/{kind}/?answer=hit" for kind in ("hard", "soft", "pairs", "mistakes")),
    *("course/hard/", "course/mix/hands/", "course/review/hands/", "exam/"),
]
RICH_IN_TENS = (8,) * 9 + (60,)


def read(client, path, **query):
    reply = client.get(f"/learn/{path}", query)
    assert reply.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def hidden(reply):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', reply.text))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_writes_nothing_and_has_no_inline_code(as_ada, path):
    with CaptureQueriesContext(connection) as queries:
        reply = as_ada.get(f"/learn/{path}")
    assert reply.status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on[a-z]+=", reply.text)


@pytest.mark.parametrize(
    "path",
    [
        *("charts/atlantis/", "drills/juggling/", "drills/hard/?casino=atlantis", "drills/cell/"),
        *("drills/cell/?cell=hard21-5", "drills/hard/?cell=", "mistakes/1/"),
    ],
)
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(f"/learn/{path}").status_code == 404


def test_edges_say_whom_they_favour(client):
    assert read(client, "edge/single-deck/") == "Player edge 0.02%"
    assert read(client, "edge/las-vegas/") == "House edge 0.58%"
    page = read(client, "")
    assert "Single Deck Player edge 0.02%" in page
    assert "Las Vegas House edge 0.58%" in page


def test_a_chart_follows_its_casinos_rules(client):
    assert "Pairs" not in read(client, "charts/classic/")
    assert "Rh" not in read(client, "charts/dubai/")
    Casino.objects.filter(slug="dubai").update(rules={"surrender": True})
    assert "16 S S S S S H H Rh Rh Rh" in read(client, "charts/dubai/")


def test_classic_values_are_in_bets(client):
    page = read(client, "charts/classic/", cell="hard11-6")
    assert re.search(r"Average result Hit Best Book \+0\.\d{3} bets", page)


def test_the_calculator_counts_the_cards_seen(client):
    assert "Hit Best Book −$53.47 Stay −$54.10" in read(client, "calculator/", hand="T 6", up="q")
    page = read(client, "calculator/", hand="T 6", up="q", seen="4 5 " * 6)
    assert "Stay is best" in page
    assert "says hit" in page


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"hand": ""}, "This field is required"),
        ({"up": "1"}, "'1' is not a card"),
        ({"casino": "single-deck", "seen": "6 6 6 6"}, "That makes 5 sixes"),
        ({"peek": "false"}, "hit and stay alone"),
    ],
)
def test_the_calculator_explains_what_it_cannot_work_out(client, query, said):
    assert said in read(client, "calculator/", **query)


@pytest.mark.parametrize(("kind", "row"), [("hard", "hard"), ("soft", "soft"), ("pairs", "pair")])
def test_a_drill_deals_varied_hands_of_its_kind(client, kind, row):
    cells = set()
    for asked in range(25):
        page = client.get(f"/learn/drills/{kind}/", {"seed": 1, "asked": asked})
        question, cell = page.context["question"], page.context["cell"]
        assert cell_of(ranks_of(question.cards), *ranks_of([question.up]), True) == cell.key
        assert (Action.DOUBLE in question.values) == (len(question.cards) == 2)
        cells.add(cell)
    assert {cell.row.kind for cell in cells} == {row}
    assert len(cells) > 15


@pytest.mark.parametrize("key", ["hard4-2", "hard20-1", "soft12-6", "pair1-1", "pair10-10"])
def test_the_corners_of_the_chart_can_be_drilled(client, key):
    page = client.get("/learn/drills/cell/", {"casino": "single-deck", "cell": key})
    assert CELLS[key].name in page.text
    assert (Action.SPLIT in page.context["question"].values) == key.startswith("pair")


def test_classic_has_no_pairs_to_drill(client):
    assert "Classic has no splitting" in read(client, "drills/pairs/", casino="classic")


def test_an_answer_is_to_the_hand_that_was_shown_and_counts_once(client):
    asked = client.get("/learn/drills/soft/", {"asked": 4, "right": 3, "streak": 2})
    answer = hidden(asked) | {"answer": asked.context["question"].book}
    for _ in range(2):
        answered = client.get("/learn/drills/soft/", answer)
        assert answered.context["question"] == asked.context["question"]
        assert answered.context["score"] == (5, 4, 3)
    wrong = {"cell": "hard20-5", "answer": "hit"}
    assert client.get("/learn/drills/cell/", answer | wrong).context["score"] == (5, 3, 0)


def test_nonsense_in_the_address_starts_afresh(client):
    nonsense = {"asked": "9" * 5000, "right": "7", "streak": "-1", "seed": "²", "answer": "split"}
    assert "0 of 0 right" in read(client, "drills/hard/", **nonsense)


def test_the_old_address_of_the_count_drill_leads_to_counting(client):
    assert client.get("/learn/drills/count/", {"seed": 1}).url == "/learn/count/"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("stand", "Right. Stay is best with these very cards. The book says hit."),
        ("hit", "Right. Hit is the book’s play. These very cards favour stay."),
        ("double", "Not quite. Stay is best. Double costs $"),
    ],
)
def test_trying_again_accepts_the_best_play_and_the_books(as_ada, ada, monkeypatch, answer, said):
    remember(monkeypatch, ada, mistake(7, "TS 6H", "KD", "double", unseen=RICH_IN_TENS))
    page = read(as_ada, "mistakes/7/", answer=answer)
    assert said in page
    assert re.search(r"you chose to double, which cost \$\d\d\.\d\d", page)


def test_trying_again_offers_only_what_the_wallet_allowed(as_ada, ada, monkeypatch):
    remember(monkeypatch, ada, mistake(7, "6S 5H", "6D", "stand", legal=(Action.HIT, Action.STAND)))
    assert "Right. Hit is the best play." in read(as_ada, "mistakes/7/", answer="hit")


def test_mistakes_come_round_in_turn_and_only_to_their_owner(as_ada, as_bob, ada, monkeypatch):
    first, second = mistake(7, "TS 6H", "5D", "hit"), mistake(9, "AS 2H", "9D", "stand")
    remember(monkeypatch, ada, first, second)
    shown = [hidden(as_ada.get("/learn/drills/mistakes/", {"asked": n})) for n in range(3)]
    assert [each["mistake"] for each in shown] == ["7", "9", "7"]
    remember(monkeypatch, ada, second, first)
    assert "1 of 1 right" in read(as_ada, "drills/mistakes/", **shown[0], answer="stand")
    assert "No mistakes to put right" in read(as_bob, "drills/mistakes/")
    assert as_bob.get("/learn/mistakes/7/").status_code == 404
