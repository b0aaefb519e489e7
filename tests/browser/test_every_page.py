"""Each page that the other tests do not stop at, at three sizes, with axe and by keyboard."""

import pytest
from django.contrib import admin

from games.services import demo
from games.services.matches import ending, entering, hosting
from tests.factories import PASSWORD, PlayerFactory
from tests.matches import bet_and_stand, game_at, table_match

from .pages import DESKTOP, PHONE, SIDEWAYS

PAGES = (
    *("/", "/account/", "/account/password/", "/account/code/", "/account/delete/"),
    *("/account/recover/", "/review/", "/history/", "/stats/", "/leaderboard/?board=skill"),
    *("/host/classic/", "/learn/", "/learn/calculator/", "/api/rounds/", "/api/advice/"),
    *("/api/chart/", "/learn/rules/", "/learn/charts/6-decks,nothing/", "/nothing-here/"),
    *("/my-game/", "/host/", "/stats/?outcome=win&shoe=gone&casino=las-vegas"),
    *("/learn/basics/", "/learn/charts/vegas-strip/", "/learn/compare/dubai/classic/"),
    *("/learn/first-hand/", "/learn/course/pairs/", "/learn/course/mix/hands/", "/learn/exam/"),
    *("/learn/course/review/hands/", "/learn/drills/soft/", "/learn/count/", "/learn/practice/"),
    *("/learn/count/flash/", "/learn/count/countdown/", "/learn/count/indices/"),
    *("/learn/count/decks/", "/learn/count/true/"),
)
# Notes each control that takes the focus, and whether a ring shows it.
WATCH = """() => {
    const controls = document.querySelectorAll("a[href], button, input, select, summary");
    const visible = { visibilityProperty: true };
    const needsArrowKeys = (each) => each.type === "radio" && !each.checked;
    const isOff = (each) => each.disabled || needsArrowKeys(each);
    const isTabStop = (each) => each.checkVisibility(visible) && !isOff(each);
    window.unreached = new Set([...controls].filter(isTabStop));
    addEventListener("keyup", () => {
        const style = getComputedStyle(document.activeElement);
        if (style.outlineStyle !== "none") unreached.delete(document.activeElement);
    });
    return unreached.size;
}"""


@pytest.fixture(params=[DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
def size(request):
    return request.param


def unreached_by_keyboard(visitor):
    for _ in range(visitor.page.evaluate(WATCH) + 12):  # A date takes several.
        visitor.page.keyboard.press("Tab")
    return visitor.page.evaluate("[...unreached].map((each) => each.outerHTML)")


def signed_in(visitor, name, path):
    visitor.page.goto(path)
    visitor.fill(username=name, password=PASSWORD)
    visitor.page.keyboard.press("Enter")
    visitor.page.wait_for_url(lambda url: path not in url)
    return visitor


@pytest.mark.soak
def test_the_sites_pages(visit, size):
    list(demo.fill(40, players=2, password=PASSWORD, seed=1))
    you = signed_in(visit(size), "demo", "/account/sign-in/")
    for number, path in enumerate(PAGES):
        you.page.goto(path)
        you.check_page(f"page-{number}")
        if "/api/" not in path:
            assert unreached_by_keyboard(you) == [], path


def match_pages(host):
    """By a name for each. The host has a match at every stage."""
    mira, jonas = PlayerFactory(nickname="Mira"), PlayerFactory(nickname="Jonas of Königsberg")
    waiting = hosting.open_table_match(host, game_at(), computers=2)
    classroom = hosting.open_duplicate_match(host, game_at("single-deck"), play=False)
    for player in PlayerFactory.create_batch(12):
        entering.join(classroom.pk, player)
    running = table_match(host, mira, casino="monte-carlo", computers=1)
    finished = table_match(host, mira, jonas, rounds=10, computers=2)
    for _ in range(10):
        bet_and_stand(finished, {host: 50, mira: 75, jonas: 60})
    called_off = hosting.open_table_match(host, game_at())
    ending.finish(called_off.pk, host)
    return {
        "matches": "/matches/",
        "host-table": "/matches/host/table/",
        "host-duplicate": "/matches/host/duplicate/",
        "waiting": f"/matches/{waiting.pk}/",
        "classroom": f"/matches/{classroom.pk}/",
        "running": f"/matches/{running.pk}/",
        "end-it": f"/matches/{running.pk}/finish/",
        "podium": f"/matches/{finished.pk}/",
        "called-off": f"/matches/{called_off.pk}/",
    }


@pytest.mark.soak
def test_the_pages_of_matches(visit, size, ada):
    pages = match_pages(ada)
    host = signed_in(visit(size), "ada", "/account/sign-in/")
    for name, path in pages.items():
        assert host.page.goto(path).status == 200
        host.check_page(name)
        assert unreached_by_keyboard(host) == [], name
    stranger = visit(size)
    for name in ("host-table", "waiting", "classroom", "running"):
        stranger.page.goto(pages[name])
        stranger.check_page(f"{name}-for-a-stranger")


@pytest.mark.soak
def test_the_admins_pages(visit, size, staff):
    list(demo.fill(10, players=2, password=PASSWORD, seed=1))
    boss = signed_in(visit(size), "boss", "/admin/login/")
    for model in admin.site._registry:
        path, row = (
            f"/admin/{model._meta.app_label}/{model._meta.model_name}/",
            model.objects.last(),
        )
        for page in ("", f"{row.pk}/change/" if row else ""):
            assert boss.page.goto(path + page).status == 200
            boss.check_page(f"admin-{model._meta.model_name}-{'row' if page else 'list'}")
    for path in ("auth/group", "games/ledgerentry"):
        boss.page.goto(f"/admin/{path}/add/")
        boss.check_page(f"admin-add-{path[-5:]}")
