import pytest

from games.services import demo
from tests.factories import PASSWORD


@pytest.mark.parametrize("rounds", [0, 5, pytest.param(250, marks=pytest.mark.soak)])
def test_the_pages_of_figures(visit, size, rounds, staff):
    if rounds:
        list(demo.fill(10 * rounds, players=12, password=PASSWORD, seed=2))
    you = visit(size, timezone_id="Asia/Kathmandu")
    you.page.goto("/account/sign-in/?next=/stats/")
    you.fill(username="demo" if rounds else "boss", password=PASSWORD)
    you.press("Sign in")
    you.sees(f"In {rounds} rounds, honest cards" if rounds else "start with your first hand")
    you.check_page(f"stats-{rounds}")
    if rounds > 5:
        you.page.get_by_role("link", name="Hard 16 against 10").last.click()
        you.sees("Hard 16 against 10", "h1")
    you.page.goto("/leaderboard/")
    you.follow("All time")
    you.check_page(f"leaders-{rounds}")

    boss = visit(size)
    boss.page.goto("/admin/")
    boss.fill(username="boss", password=PASSWORD)
    boss.press("Log in")
    boss.sees("Las Vegas", "#holds")
    boss.check_page(f"house-{rounds}")
