"""The table's page, its dialogs, and the pages of its rounds and shoes, when it is a match's."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from games.display.table.match import short_money
from games.engine.verification import parse_shoe, verify
from games.live import pushes
from games.models import Player, Round, Shoe
from games.selectors.wallet import balance_of
from games.services import coach
from games.services.matches import ending, entering, hosting
from games.services.matches.daily import todays_daily
from games.services.table import play, seating
from tests.conftest import signed_in
from tests.factories import PlayerFactory, play_round
from tests.forms import Browser
from tests.matches import duplicate_match, game_at, play_out, stand_through, table_match, table_of

FIRST_WINS = "TS TH TC TD 7H 9C "
HTMX = {"HX-Request": "true"}


@pytest.fixture
def run_out(time_machine, settings):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda: time_machine.shift(timedelta(seconds=settings.TURN_SECONDS))


def page_of(client, table, part=""):
    reply = client.get(f"/tables/{table.pk}/{part}")
    assert reply.status_code == 200
    return reply.text


def words(html):
    """What shows once every card is dealt."""
    shown = re.sub(r"<(\w+)[^>]* hidden>.*?</\1>", "", html)
    return " ".join(strip_tags(shown).split())


def play_both(table, ada, bob, *, adas_bet=100, bobs_bet=50):
    play_round(table, ada, bet=adas_bet)
    play_round(table, bob, bet=bobs_bet)
    play_out(table, [ada, bob])


def test_everyone_sees_the_stacks_the_places_and_the_round(client, as_bob, ada, bob, stack):
    stack(FIRST_WINS)
    table = table_of(table_match(ada, bob), ada)
    play_both(table, ada, bob)
    for visitor in (client, as_bob):
        seen = words(page_of(visitor, table))
        assert "Round 2 of 20" in seen
        assert "ada 1st $1,100" in seen
        assert "bob 2nd $950" in seen
    assert "ada Seat 1 1st · $1,100 bob Seat 2 · You 2nd · $950" in words(
        page_of(as_bob, table, "players/")
    )


def test_the_header_has_the_matchs_chips_and_nothing_shows_the_wallet(as_ada, ada, bob):
    table = table_of(table_match(ada, bob), ada)
    assert "Match chips $1,000" in words(page_of(as_ada, table))
    for visitor in (as_ada, signed_in(PlayerFactory())):
        page = page_of(visitor, table)
        assert "$5,000" not in page
        assert "scoreboard" not in page


def test_what_does_not_apply_is_absent(client, as_ada, ada, bob):
    coach.choose(ada, "before", shows_count=True)
    table = table_of(table_match(ada, bob, computers=1), ada)
    for visitor in (client, as_ada):
        parts = ("", "players/", "settings/", "fairness/", "rules/")
        pages = " ".join(page_of(visitor, table, part) for part in parts)
        for absent in (
            "/join/",
            "/invite/",
            "-computer/",
            "/retire/",
            "/review/?",
            "Show the count",
            "Hi-Lo",
        ):
            assert absent not in pages
        for absent in ("Take a seat", "Sit here", "Before each move", "Who may sit", "Remove"):
            assert absent not in pages
    assert "You are watching a match." in page_of(client, table)


def test_the_coachs_form_in_a_match_keeps_hints_and_the_count_for_other_tables(as_ada, ada):
    coach.choose(ada, "before", shows_count=True)
    page = page_of(as_ada, table_of(duplicate_match(ada), ada), "settings/")
    assert re.search(r'value="before" checked> After each move', page)
    assert '<input type="hidden" name="shows_count" value="on">' in page


def test_asking_for_a_seat_leads_to_the_match_and_makes_no_guest(client, ada, bob):
    match = table_match(ada, bob)
    table = table_of(match, ada)
    ending.finish(match.pk, ada)
    assert client.post(f"/tables/{table.pk}/join/").url == f"/matches/{match.pk}/"
    assert client.get(f"/tables/{table.pk}/invite/").url == f"/matches/{match.pk}/"
    assert not Player.objects.filter(is_guest=True).exists()


def test_a_bet_shows_as_placed_and_only_its_player_is_sent_the_amount(as_ada, as_bob, ada, bob):
    table = table_of(table_match(ada, bob), ada)
    play_round(table, ada, bet=737)
    push = pushes.read(table.pk, [ada, bob, None])
    own, *others = push.controls
    assert "Your $737 bet is placed." in own
    assert "Has bet" in push.felt
    assert "1 of 2 have bet" in push.felt
    for sent in (push.felt, *others, page_of(as_bob, table), page_of(as_bob, table, "players/")):
        assert not re.search(r'\$737|\$263|"73700"', sent)
    assert push.felt in page_of(as_ada, table)


def test_a_silent_player_is_told_what_the_table_did(as_ada, as_bob, ada, bob, stack, run_out):
    stack("TS TH AC TD 7H 9C")
    table = table_of(table_match(ada, bob), ada)
    coach.choose(bob, "off", shows_count=False)
    play_round(table, ada)
    run_out()
    assert "Time ran out. The table bet $50 for you." in page_of(as_bob, table)
    assert "done-for-you" not in page_of(as_ada, table)
    for _ in range(3):
        run_out()
        page = page_of(as_bob, table)
    assert "Time ran out. The table bet $50, declined insurance and stayed for you." in page
    assert "Time ran out. The table declined insurance and stayed for" in page_of(as_ada, table)
    play_round(table, bob)
    assert "done-for-you" not in page_of(as_bob, table)
    play_round(table, ada)
    assert "The table bet" not in page_of(as_bob, table)


def test_leaving_keeps_the_seat_and_says_so(as_ada, as_bob, ada, bob, stack):
    stack(FIRST_WINS)
    table = table_of(table_match(ada, bob), ada)
    assert "Leave, and keep my seat" in page_of(as_bob, table)
    assert (
        "Your seat in the match is kept."
        in as_bob.post(f"/tables/{table.pk}/leave/", follow=True).text
    )
    assert "bob away 1st $1,000" in words(page_of(as_ada, table))
    play_round(table, ada, "stand")
    told = "You are away until you bet. The table bet $50 and stayed for you."
    assert told in page_of(as_bob, table)


def test_one_who_is_out_of_chips_sits_out_and_is_not_waited_for(as_ada, as_bob, ada, bob, stack):
    stack("TS TD TH TC KD KH 7H 9C")
    table = table_of(table_match(ada, bob, computers=1), ada)
    play_both(table, ada, bob, bobs_bet=980)
    assert "bob sits out 3rd $20" in words(page_of(as_ada, table))
    page = page_of(as_bob, table)
    assert "You sit out. Your $20 cannot cover the $50 minimum bet." in words(page)
    assert re.findall(r'data-seat="(\d)"[^>]* data-awaited', page) == ["1"]


def test_a_match_that_runs_out_of_players_says_so(as_ada, ada, bob, stack):
    stack(FIRST_WINS)
    table = table_of(table_match(ada, bob), ada)
    play_both(table, ada, bob, bobs_bet=1000)
    assert "Only one player can still bet. See the podium" in words(page_of(as_ada, table))


def test_the_last_round_is_announced_and_then_one_button_leads_on(client, as_ada, ada, bob, stack):
    stack(FIRST_WINS * 2)
    match = table_match(ada, bob, rounds=2)
    table = table_of(match, ada)
    play_both(table, ada, bob)
    page = page_of(as_ada, table)
    assert "Last round: 2 of 2" in words(page)
    assert 'data-news="Last round: 2 of 2. You are 1st with $1,100."' in page
    play_both(table, ada, bob)
    ending.finish_ended_matches()
    seating.leave(table.pk, bob)
    for visitor in (as_ada, client, signed_in(bob)):
        page = page_of(visitor, table)
        assert re.search(f'href="/matches/{match.pk}/"[^>]*>See the podium', page)
        assert "+$100" in words(page)
        assert "closed" not in page
        assert "/leave/" not in page


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_move_after_the_host_has_ended_the_match_shows_the_end(as_bob, ada, bob, stack, headers):
    stack("TS 9H TD 9C")
    match = duplicate_match(ada, bob)
    table = table_of(match, bob)
    form = {"action": "hit", "step": play_round(table, bob).you.step}
    ending.finish(match.pk, ada)
    seen = words(as_bob.post(f"/tables/{table.pk}/act/", form, headers=headers).text)
    assert "The table stayed for you." in seen
    assert "The match ended after round 1. See your result" in seen
    assert "already been made" not in seen


@pytest.mark.parametrize("casino", ["las-vegas", "classic"])
def test_a_table_that_waits_for_the_start_offers_no_deal(as_ada, ada, casino):
    match = hosting.open_duplicate_match(ada, game_at(casino))
    page = page_of(as_ada, table_of(match, ada))
    assert "Wait for the start" in page
    assert "/bet/" not in page


def test_a_table_match_without_stakes_shows_no_chips(as_ada, as_bob, ada, bob):
    table = table_of(table_match(ada, bob, casino="classic"), ada)
    play_round(table, ada)
    for visitor in (as_ada, as_bob):
        seen = words(page_of(visitor, table))
        assert "ada Ready" in seen
        assert "$" not in seen


@pytest.mark.parametrize("casino", ["las-vegas", "classic"])
def test_plain_forms_sent_twice_play_a_duplicate_match(ada, stack, casino):
    stack("TS 9H TD 9C")
    match = duplicate_match(ada, rounds=2, casino=casino)
    table = table_of(match, ada)
    browser = Browser(ada)

    def send(route, **pressed):
        form = re.search(rf'<form[^>]*/{route}/".*?</form>', page_of(browser, table), re.DOTALL)[0]
        values = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)) | pressed
        for _ in range(2):
            assert browser.post(f"/tables/{table.pk}/{route}/", values).status_code == 302

    assert "data-chip=" not in page_of(browser, table)
    for counter in ("Round 1 of 2", "Last round: 2 of 2"):
        send("bet")
        assert counter in words(page_of(browser, table))
        send("act", action="stand")
        assert "Stay was the best play." in page_of(browser, table)
    assert re.search(f'href="/matches/{match.pk}/"[^>]*>See your result', page_of(browser, table))
    assert Round.objects.count() == 2
    assert balance_of(ada) == 500_000


def test_a_duplicate_matchs_shoes_are_sealed_and_then_verify(as_ada, ada):
    match = duplicate_match(ada, rounds=7)
    table = table_of(match, ada)
    stand_through(match, ada, 7)
    dialog = page_of(as_ada, table, "fairness/")
    assert match.commitment in dialog
    assert "own-seed" not in dialog
    assert "/shoes/" not in dialog
    page = as_ada.get(Shoe.objects.get(number=3).get_absolute_url()).text
    assert "sealed until the match is finished" in page
    assert match.server_seed not in page

    ending.finish(match.pk, ada)
    shoe_ids = re.findall(r"/shoes/(\w+)/", page_of(as_ada, table, "fairness/"))
    assert len(shoe_ids) == 7
    for number, shoe_id in enumerate(shoe_ids, start=1):
        shoe = parse_shoe(json.loads(as_ada.get(f"/api/shoes/{shoe_id}/?format=json").text))
        findings = verify(shoe, match.commitment, f"round-{number}")
        assert not [each for each in findings if each.startswith("Not checked")]
        assert f">Round {number}</a>" in as_ada.get(f"/shoes/{shoe_id}/").text


def test_a_rounds_page_names_its_match_and_links_to_it_for_those_who_were_in_it(
    client, as_bob, ada, bob, stack
):
    stack(FIRST_WINS * 2)
    match = table_match(ada, bob)
    table = table_of(match, ada)
    play_both(table, ada, bob)
    play_both(table, ada, bob)
    address = f"/rounds/{play.current_table(table.pk, ada).round.id}/"
    page = as_bob.get(address).text
    assert "Round 2 of 20 in a match, at Las Vegas" in page
    assert "Your match chips" in page
    assert f'href="/matches/{match.pk}/"' in page
    assert match.pk not in client.get(address).text


def test_the_daily_is_named_and_its_rules_tell_of_a_shuffle_for_each_round(as_ada, ada):
    entering.join(todays_daily(), ada)
    table = ada.entrants.get().table
    round_id = play_round(table, ada).round.id
    assert "<title>The daily" in page_of(as_ada, table)
    page = as_ada.get(f"/rounds/{round_id}/").text
    assert "Round 1 of 20 in the daily" in page
    for text in (page, page_of(as_ada, table, "rules/")):
        assert "shuffled for every round" in text


@pytest.mark.parametrize(
    ("cents", "shown"),
    [
        (99_950, "$999.50"),
        (9_999_950, "$99,999"),
        (99_999_950, "$999K"),
        (100_000_000, "$1M"),
        (123_999_950, "$1.23M"),
        (10**13, "$100B"),
    ],
)
def test_a_large_stack_is_shortened_and_never_rounded_up(cents, shown):
    assert short_money(cents) == shown
