"""Learn teaches the visitor's own game, and says only what is true of it."""

import pytest

from games.display.cards import card
from games.engine.rules import Rules
from games.models import Casino, Game
from games.selectors.coach import books
from games.services.my_game import choose_game
from tests.games.views.test_learn import hidden, read

pytestmark = pytest.mark.usefixtures("db")

ONE_DECK = Rules(decks=1)


def choose(player, slug, rules=None):
    choose_game(player, Game.at(Casino.objects.get(slug=slug), rules))


def test_the_chart_is_my_games(client, as_ada, ada):
    assert client.get("/learn/charts/").url == "/learn/charts/vegas-strip/"
    choose(ada, "dubai", ONE_DECK)
    reply = as_ada.get("/learn/charts/?cell=soft19-6")
    assert reply.url == "/learn/charts/1-deck,s17/?cell=soft19-6#soft19-6"


@pytest.mark.parametrize("path", ["basics/", "drills/hard/", "calculator/"])
def test_a_page_starts_with_my_game_unless_a_casino_is_named(as_ada, ada, path):
    choose(ada, "dubai", ONE_DECK)
    assert as_ada.get(f"/learn/{path}").context["rule_set"].rules == ONE_DECK
    assert as_ada.get(f"/learn/{path}?casino=dubai").context["rule_set"].rules == Rules()


@pytest.mark.parametrize(
    "path", ["", "basics/", "drills/hard/", "calculator/", "charts/", "compare/", "rules/"]
)
def test_what_depends_on_my_game_is_not_kept_for_others(client, path):
    assert "private" in client.get(f"/learn/{path}")["Cache-Control"]


def test_a_question_to_the_calculator_means_the_same_whatever_my_game(as_ada, ada):
    choose(ada, "european")
    assert "Double is best" in read(as_ada, "calculator/", hand="6 5", up="T")


@pytest.mark.parametrize("rules", [None, ONE_DECK])
def test_a_drill_stays_on_its_rules_when_my_game_changes(as_ada, ada, rules):
    choose(ada, "dubai", rules)
    asked = as_ada.get("/learn/drills/hard/")
    choose(ada, "european")
    answered = as_ada.get("/learn/drills/hard/", hidden(asked) | {"answer": "hit"})
    assert answered.context["question"] == asked.context["question"]
    assert answered.context["rules"] == asked.context["rules"]


def test_the_front_page_names_my_game_and_leads_to_its_chart(as_ada, ada):
    choose(ada, "dubai", ONE_DECK)
    assert "My game: Custom rules 1 deck, blackjack pays 3 to 2" in read(as_ada, "")
    assert 'href="/learn/charts/1-deck,s17/">My chart' in as_ada.get("/learn/").text


def test_the_front_page_waits_for_no_book_but_my_games(client, monkeypatch, settings):
    own_book = books.book_for(Casino.objects.get(slug="vegas-strip").house_rules)
    computed = set()

    def compute(rules, between_steps):
        computed.add(rules)
        return own_book

    settings.CACHES = settings.CACHES | {"books": settings.CACHES["default"]}
    monkeypatch.setattr(books, "_shelves", books._Shelf)
    monkeypatch.setattr(books, "compute_book", compute)
    assert 'hx-get="/learn/edge/european/"' in client.get("/learn/").text
    assert len(computed) == 1


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("dubai", ["dealer’s hole card is worth 10"], ["Except in", "whether to surrender"]),
        ("classic", ["Never stay on 11"], ["Double 10", "Split aces", "insurance", "See first"]),
        (
            "european",
            ["Hard 11 against 10: hit.", "Pair of 8s against 10 or an ace: hit."],
            ["dealer’s hole card"],
        ),
        (
            "vegas-strip",
            ["Hard 16 against 9, 10 or an ace: surrender if", "Hard 11 against an ace: double if"],
            [],
        ),
        ("2-decks,h17,double-10-11,das,4-hands", ["Hard 9 against 3, 4, 5 or 6: hit."], []),
    ],
)
def test_the_basics_are_true_of_the_rules(client, rules, said, unsaid):
    page = read(client, "basics/", rules=rules)
    assert [words for words in said if words not in page] == []
    assert [words for words in unsaid if words in page] == []


@pytest.mark.parametrize(
    ("casino", "said"),
    [
        ("dubai", "has already checked, and has no blackjack"),
        ("classic", "does not check for blackjack"),
        ("european", "may still draw a blackjack"),
    ],
)
def test_the_calculator_says_what_it_assumes_of_a_dealers_blackjack(client, casino, said):
    assert said in read(client, "calculator/", casino=casino, hand="6 5", up="A")
    assert said not in read(client, "calculator/", casino=casino, hand="6 5", up="9")


@pytest.mark.parametrize("path", ["calculator/", "drills/hard/"])
@pytest.mark.parametrize(("casino", "cards"), [("dubai", 1), ("european", 0)])
def test_a_hole_card_is_drawn_only_where_there_is_one(client, path, casino, cards):
    page = client.get(f"/learn/{path}", {"casino": casino})
    assert page.text.count(card(None)) == cards
