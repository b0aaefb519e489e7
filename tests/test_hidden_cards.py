"""Change the hidden cards, and no reply may change."""

import re
from itertools import product
from random import Random
from types import ModuleType
from unittest.mock import patch

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import Group
from django.db import transaction
from django.http import HttpResponse, HttpResponseNotFound
from django.urls import get_resolver, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.engine.cards import parse_cards
from games.live import pushes
from games.models import Player, Round
from games.services import coach
from games.services.matches import ending
from games.services.matches.hosting import open_table_match
from games.services.table import hosting, seating
from games.services.tokens import make_token
from games.simulator.jobs import Jobs, Progress
from tests.crawler import HTML, HTMX, MATCH_PAGES, Crawler, rewind_sequences, send, unreached_routes
from tests.factories import PlayerFactory, TableFactory, play_round
from tests.matches import duplicate_match, game_at, play_out, stand_through, table_match, table_of
from tests.practice import Counter
from tests.routes import all_routes


@pytest.fixture(autouse=True)
def _nothing_else_changes(settings, time_machine, monkeypatch):
    monkeypatch.setattr(Jobs, "ask", lambda *_: Progress(None, share=0))
    settings.THROTTLE = False
    time_machine.move_to(timezone.now(), tick=False)


@pytest.fixture
def deal(client, as_ada, as_bob, as_staff, ada, stack):
    """Gives every route something to show, opens a round, and returns a crawler."""
    make_token(ada, "bot")
    Group.objects.create(name="Dealers")
    AccessAttempt.objects.create(username="eve", failures_since_start=1)
    deck_id = client.get("/api/deck/new/").json()["deck_id"]
    stack("2S 9H 3D TC")
    play_round(TableFactory(player=ada), ada, "stand")  # A mistake, for the drills.
    coach.catch_up(ada)
    coach.choose(ada, "before", shows_count=True)
    match = duplicate_match(ada)
    open_table_match(ada, game_at(), computers=1)
    for finished in (duplicate_match(ada, rounds=1), table_match(ada, rounds=1, computers=1)):
        stand_through(finished, ada, rounds=1)
        ending.finish(finished.pk, ada)

    def deal(casino, cards, actions=""):
        """At Las Vegas a computer plays in seat 2, and in seat 3 someone whom a crawl removes."""
        stack(f"{cards} 2C 2D 2H")
        if casino == "practice":
            table = Counter(ada, computers=1, asks_every=2, hides_totals=True).row
        else:
            table = TableFactory(player=ada, casino=casino, seats=1 if casino == "classic" else 5)
        if casino == "las-vegas":
            hosting.add_computer(table.pk, ada)
            eve = PlayerFactory()
            seating.join(table.pk, eve)
            play_round(table, eve)
        play_round(table, ada, actions)
        visitors = {"stranger": client, "ada": as_ada, "bob": as_bob, "staff": as_staff}
        return Crawler(visitors, Round.objects.get(table=table), deck_id, match)

    return deal


def survey(crawler):
    """Calls every route. Only the calls that read a round, a shoe or a table need repeating."""
    replies = crawler.crawl()
    unreached = unreached_routes(replies)
    assert not unreached, f"Nobody got through to {unreached}"
    unsteady = {order for reply in replies.values() for order in reply.sorted_by_time_alone}
    assert not unsteady, f"Ties need a second column, such as the key: {sorted(unsteady)}"
    return replies, {call.kind for call, reply in replies.items() if reply.read_secrets}


def with_push(crawler, replies):
    texts = {call: reply.text for call, reply in replies.items() if not ends_the_round(call)}
    viewers = [None, *Player.objects.order_by("pk")]
    return texts | {"the push": str(pushes.read(crawler.round.table_id, viewers))}


def ends_the_round(call):
    """When the player to act leaves, play goes on, and the API's reply rightly shows it."""
    return call.visitor == "ada" and re.fullmatch(r"/api/tables/\w+/leave/", call.address)


def leaks(crawler, replies, kinds, stack, other_cards):
    """The calls whose replies hold a live seed, or change with the hole card and the undealt."""
    round_ = crawler.round
    seeds = (round_.shoe.server_seed, round_.table.next_seed)
    before = with_push(crawler, replies)
    stack.restack(round_.shoe, f"{other_cards} QS JS 9C")
    dealt = other_cards.split()[: len(round_.cards.split())]
    Round.objects.filter(pk=round_.pk).update(cards=" ".join(dealt))
    after = with_push(crawler, crawler.crawl(kinds))
    changed = {call for call, text in after.items() if text != before[call]}
    return changed | {call for call, text in before.items() if any(seed in text for seed in seeds)}


OPEN_ROUNDS = [
    ("las-vegas", "8S 9S 7S 6H 8D 5D 7D {hole} 2H", "split", ("AC", "KC")),
    ("las-vegas", "2S 9S 7S AH 3D 5D 7D {hole}", "", ("AC", "KC")),
    ("classic", "2S KH 3D {hole}", "", ("5C", "AC")),
    ("classic", "2S AH 3D {hole} 4H", "hit", ("AC", "KC")),
    ("practice", "2S 9S 7H 3D 9D {hole} 4H", "hit", ("AC", "KC")),
    # Here there is no hole card, and the dealer's second card is still in the shoe.
    ("european", "2S AH 3D {hole}", "insure:500", ("AC", "KC")),
]


@pytest.mark.parametrize(
    "rounds",
    [
        pytest.param(OPEN_ROUNDS[:1], id="first round"),
        pytest.param(OPEN_ROUNDS, id="every round", marks=[pytest.mark.soak, pytest.mark.once]),
    ],
)
def test_no_reply_depends_on_a_hidden_card(deal, stack, rounds):
    kinds = None
    for casino, shown, actions, (hole, other_hole) in rounds:
        with transaction.atomic():
            crawler = deal(casino, shown.format(hole=hole), actions)
            if kinds is None:
                replies, kinds = survey(crawler)
            else:
                replies = crawler.crawl(kinds)
            found = leaks(crawler, replies, kinds, stack, shown.format(hole=other_hole))
            assert not found, f"With {shown} at {casino}"
            transaction.set_rollback(True)


def test_the_crawl_sees_a_match_at_every_stage(deal):
    crawler = deal("classic", "2S KH 3D 5C")
    patterns = [route.pattern for route in all_routes() if route.name in MATCH_PAGES]
    replies = crawler.crawl(set(product(patterns, ["GET"], ["ada"])))
    seen = "".join(reply.text for reply in replies.values())
    for sign in ("Start the match", "How much was luck?", "text/csv", "round-1"):
        assert sign in seen


def crawl_for_others(crawler, owner, *, revealing, kinds=None):
    """The replies to everyone but `owner`, and the kinds of call that read a table or a match.

    `revealing` is the end of the one address that rightly brings the secret out.
    """
    if kinds is None:
        visitors = [name for name in crawler.visitors if name != owner]
        kinds = set(product([each.pattern for each in all_routes()], METHODS, visitors))
    replies = crawler.crawl(kinds)
    replies = {call: each for call, each in replies.items() if not call.address.endswith(revealing)}
    texts = {call: reply.text for call, reply in replies.items()}
    return texts, {call.kind for call, reply in replies.items() if reply.read_secrets}


METHODS = ("GET", "POST", "PATCH")


@pytest.mark.soak
@pytest.mark.once
def test_nothing_that_others_can_fetch_depends_on_a_duplicate_matchs_cards(deal, stack, ada, bob):
    """Bob is the host and an entrant. Ada has won one round, and is in the middle of the next."""
    crawler = deal("classic", "2S KH 3D 5C")

    def play(cards):
        with transaction.atomic(), patch("random._urandom", Random(1).randbytes):
            rewind_sequences()
            crawler.match = duplicate_match(bob, ada)
            stack.tops[bytes.fromhex(crawler.match.server_seed)] = parse_cards(cards)
            table = table_of(crawler.match, ada)
            play_round(table, ada, "stand")
            crawler.round = Round.objects.get(pk=play_round(table, ada).round.id)
            texts, _ = crawl_for_others(crawler, "ada", revealing="/finish/")
            assert not [call for call in texts if crawler.match.server_seed in texts[call]]
            transaction.set_rollback(True)
        return texts

    before = play("TS 9H TD 9C")
    after = play("KH 7D 9S QC")
    assert not [call for call in before if before[call] != after[call]]


@pytest.mark.soak
@pytest.mark.once
def test_a_hidden_bet_reaches_no_other_player(deal, ada, bob):
    crawler = deal("classic", "2S KH 3D 5C")
    crawler.match = table_match(bob, ada)
    table = table_of(crawler.match, ada)
    play_round(table, ada)
    play_round(table, bob)
    play_out(table, [ada, bob])
    crawler.round = Round.objects.get(table=table)

    def bet(amount, kinds=None):
        with transaction.atomic():
            rewind_sequences()
            play_round(table, ada, bet=amount)
            # When Bob leaves, nobody is left to wait for, and the round is dealt.
            texts, kinds = crawl_for_others(crawler, "ada", revealing="/leave/", kinds=kinds)
            texts["the push"] = str(pushes.read(table.pk, [None, bob]))
            transaction.set_rollback(True)
        return texts, kinds

    before, kinds = bet(50)
    after, _ = bet(900, kinds)
    assert not [call for call in after if before[call] != after[call]]


WAYS_TO_MOVE = pytest.mark.parametrize(
    ("prefix", "headers"), [("", HTMX), ("/api", {}), ("/api", HTML)]
)


@WAYS_TO_MOVE
def test_no_reply_to_a_move_depends_on_a_hidden_card(as_ada, ada, classic, stack, prefix, headers):
    stack("2S KH 3D 5C")
    form = {"action": "hit", "step": play_round(classic, ada).you.step}

    def hit(hole, rest):
        stack.restack(Round.objects.get().shoe, f"2S KH 3D {hole} {rest}")
        Round.objects.update(cards=f"2S KH 3D {hole}")
        return send(as_ada, "POST", f"{prefix}/tables/{classic.pk}/act/", form, headers).text

    assert hit("5C", "4H 9S") == hit("AC", "4H 2C")
    assert hit("5C", "4H 9S") != hit("5C", "4D 9S")


@WAYS_TO_MOVE
def test_no_reply_to_a_deal_depends_on_a_hidden_card(as_ada, classic, stack, prefix, headers):
    form = {"amount": 0, "step": as_ada.get(f"/api/tables/{classic.pk}/").json()["you"]["step"]}

    def bet(cards):
        stack.tops.clear()
        stack(cards)
        return send(as_ada, "POST", f"{prefix}/tables/{classic.pk}/bet/", form, headers).text

    assert bet("2S KH 3D 5C 4H") == bet("2S KH 3D AC 9S")
    assert bet("2S KH 3D 5C 4H") != bet("2S KH 3H 5C 4H")


@pytest.fixture
def leaks_with(deal, stack, settings):
    """Crawls a site that has one new route. Pages can still link to the real ones."""

    def crawl(pattern, view):
        crawler = deal("classic", "2S KH 3D 5C")
        urls = ModuleType("planted_urls")
        urls.urlpatterns = [*get_resolver().url_patterns, path(pattern, view)]
        settings.ROOT_URLCONF = urls
        with patch("tests.crawler.all_routes", return_value=list(all_routes())[-1:]):
            replies, kinds = survey(crawler)
            return leaks(crawler, replies, kinds, stack, "2S KH 3D AC")

    return crawl


def shows_the_cards(request, round_id):
    return HttpResponse(Round.objects.get(pk=round_id).cards)


def hints_in_a_header(request, round_id):
    has_ace = "AC" in Round.objects.get(pk=round_id).cards
    return HttpResponse(headers={"X-Lucky": has_ace})


def shows_the_seed(request, round_id):
    return HttpResponse(Round.objects.get(pk=round_id).shoe.server_seed)


@pytest.mark.parametrize(
    "view",
    [
        shows_the_cards,
        hints_in_a_header,
        shows_the_seed,
        require_POST(staff_member_required(shows_the_cards)),
    ],
)
def test_a_new_route_that_leaks_is_caught(leaks_with, view):
    found = leaks_with("peek/<round_id>/", view)
    assert {call.address.split("/")[1] for call in found} == {"peek"}


def test_a_push_that_leaks_is_caught(leaks_with, monkeypatch):
    def render_felt(table):
        return Round.objects.get(pk=table.round.id).cards

    monkeypatch.setattr(pushes, "render_felt", render_felt)
    assert leaks_with("harmless/", lambda request: HttpResponse()) == {"the push"}


@pytest.mark.parametrize(
    ("pattern", "view", "complaint"),
    [
        ("peek/<unknown_id>/", shows_the_cards, "cannot fill in"),
        ("peek/", lambda request: HttpResponseNotFound(), "Nobody got through"),
        ("peek/", user_passes_test(lambda user: False)(shows_the_cards), "Nobody got through"),
        ("rounds/<round_id>/", shows_the_cards, "Nobody got through"),
    ],
    ids=["unknown argument", "not found", "closed to all", "behind another route"],
)
def test_a_new_route_cannot_be_skipped(leaks_with, pattern, view, complaint):
    with pytest.raises(AssertionError, match=complaint):
        leaks_with(pattern, view)
