"""The daily, a duplicate match's pages and its board."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Entrant, Match, Player
from games.services.matches import daily, ending, entering, hosting
from tests.conftest import signed_in
from tests.matches import duplicate_match, game_at, stand_through

from .pages import PHONE

ELEVEN_AGAINST_SIX = "5S 6H 6D TC TH TD"
PROJECTORS = [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}]


def test_the_daily_on_a_phone_from_the_lobby_to_sharing(visit, stack, monkeypatch):
    monkeypatch.setattr(daily, "DAILY_ROUNDS", 2)
    stack(ELEVEN_AGAINST_SIX)
    you = visit(PHONE, permissions=["clipboard-read", "clipboard-write"])
    you.page.goto("/daily/")
    you.check_page("daily-new")
    you.page.goto("/")
    you.press("Start today’s hands")
    you.press("Double")
    you.page.goto("/")
    you.sees("1 of 20 played")
    you.follow("Continue today’s hands")
    you.press("Deal", "Stay")
    you.follow("See your result")
    you.sees("Your streak: 1 day")
    you.sees("1st of 1")
    you.check_page("daily-done")
    you.press("Copy")
    assert "1/2 right" in you.page.evaluate("navigator.clipboard.readText()")

    you.page.add_init_script("navigator.share = async (what) => { window.sent = what; }")
    you.page.reload()
    you.press("Share")
    assert "✓✗" in you.page.evaluate("sent.text")
    you.follow("Try again")
    you.page.get_by_role("button", name="Double").click()
    you.sees("Right.", "#verdict")
    you.follow("Back to the daily")
    you.sees("Your mistake")

    Match.objects.update(day=timezone.now().date() - timedelta(days=1), ends_at=timezone.now())
    you.page.reload()
    you.sees("100% stayed; doubling was worth $")
    you.check_page("daily-past")


def test_a_matchs_page_follows_it_to_the_end(visit, size, ada, bob):
    match = duplicate_match(ada, bob, rounds=2, hours=2.5)
    stranger = visit(size)
    stranger.page.goto(f"/matches/{match.pk}/")
    stranger.sees("min left")
    stranger.check_page("duplicate-join")
    stranger.fill(nickname="Zoë")
    stranger.press("Join and play")
    stranger.page.wait_for_url("**/tables/**")

    stand_through(match, ada, 1)
    host = visit(size)
    host.share_session(signed_in(ada))
    host.page.goto(f"/matches/{match.pk}/")
    host.check_page("duplicate-host")
    stand_through(match, bob, 2)
    host.sees("1 of 3 players finished")
    host.follow("End the match")
    host.sees("you will be unranked")
    host.press("End the match")
    host.sees("Round by round")
    host.check_page("duplicate-finished")
    host.follow("Check the shoe of round 2")
    expect(host.page.locator("#result")).to_have_attribute("data-state", "pass")


@pytest.mark.parametrize(
    "entrants", [30, *(pytest.param(count, marks=pytest.mark.soak) for count in (1, 8, 500))]
)
def test_the_board_fits_a_projector(visit, ada, bob, entrants):
    match = hosting.open_duplicate_match(ada, game_at("vegas-strip"), play=False)
    names = ["Margaret", "W" * 26, "li", "Oluwaseun"]
    crowd = Player.objects.bulk_create(
        Player(username=f"{names[number % 4]}{number}") for number in range(1, entrants)
    )
    Entrant.objects.bulk_create(
        Entrant(
            match=match,
            number=number,
            player=player,
            is_bot=number % 10 == 0,
            rounds=20 - number % 3,
            parts_given_up=number * 37 * 10**9,
        )
        for number, player in enumerate(crowd, start=1)
    )
    host = visit(PROJECTORS[0])
    host.share_session(signed_in(ada))
    host.page.goto(f"/matches/{match.pk}/board/")

    def check_fits(name):
        for size in PROJECTORS:
            host.page.set_viewport_size(size)
            host.check_page(f"board-{name}-{entrants}")
            assert host.page.evaluate("document.documentElement.scrollHeight") <= size["height"]
            for part in host.page.locator(".ranking, .arrivals li, aside > *").all():
                expect(part).to_be_in_viewport(ratio=0.99)

    entering.join(match.pk, bob)
    host.sees("bob", ".arrivals")
    check_fits("waiting")
    host.press("Start the match")
    host.sees(f"of {entrants} finished")
    check_fits("running")
    ending.finish(match.pk, ada)
    host.sees("Final standings")
