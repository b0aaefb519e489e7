from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.server import Server, clone

from .pages import DESKTOP, PHONE

BANNERS = ("Player Wins", "Dealer Wins", "Push")


def play_until_every_result(you):
    """On real shuffles. The chance of 300 hands without a push is under one in a million."""
    seen = Counter()
    you.page.goto("/")
    you.press("Deal a hand")
    while True:
        if you.button("Stay").is_enabled():
            you.press("Stay")
        seen[you.page.locator(".banner h2").inner_text()] += 1
        you.has_score(*(seen[banner] for banner in BANNERS))
        if len(seen) == len(BANNERS):
            return seen
        assert seen.total() < 300
        you.press("New Hand")


@pytest.mark.soak
def test_make_run_in_a_clean_clone_serves_a_table_and_the_admin(tmp_path, open_browser):
    site = Server(tmp_path, from_scratch=True, DJANGO_SUPERUSER_PASSWORD="a long password")
    try:
        site.start(command=["make", "run", "ARGS=--port 0"], cwd=clone(tmp_path / "clone"))
        seen = Counter()
        for size in (DESKTOP, PHONE):
            seen += play_until_every_result(open_browser(site.url, size))
        assert site.run("createsuperuser", "--noinput", "--username", "boss").returncode == 0
        boss = open_browser(site.url)
        boss.page.goto("/admin/games/round/")
        boss.fill(username="boss", password="a long password")
        boss.press("Log in")
        boss.sees(f"{seen.total()} rounds", ".paginator")
        boss.page.get_by_role("link", name="Push", exact=True).click()
        expect(boss.page.locator("#result_list tbody tr")).to_have_count(seen["Push"])
    finally:
        site.stop()
