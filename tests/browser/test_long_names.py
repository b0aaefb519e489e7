"""The longest names, in the widest letter, on the narrowest phone."""

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Group

from games.engine.moves import parse_move
from games.models import Casino, Decision, Round, Standing
from games.services.table import play, seating
from games.services.tokens import make_token
from games.services.wallet import adjust
from tests.factories import PASSWORD, PlayerFactory, TableFactory, play_round
from tests.notation import dollars

from .pages import SMALL_PHONE

pytestmark = pytest.mark.soak

PLAYER = "W" * 20
CASINO = "W" * 40
# The page is wider than the screen, or something is cut off that has no scroll bar to reach it.
TOO_WIDE = """() => {
    const width = document.documentElement.clientWidth;
    const scrolls = (each) => each && (["auto", "scroll"].includes(getComputedStyle(each).overflowX)
        || getComputedStyle(each).textOverflow === "ellipsis" || scrolls(each.parentElement));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const cut = [];
    while (texts.nextNode()) {
        const range = new Range();
        range.selectNode(texts.currentNode);
        const parent = texts.currentNode.parentElement;
        if (!/WWW/.test(range) || parent.closest(".unseen")) continue;
        if (range.getBoundingClientRect().right > width && !scrolls(parent))
            cut.push(`${parent.parentElement.tagName} ${parent.tagName}.${parent.className}`);
    }
    const extra = document.documentElement.scrollWidth - width;
    return extra || cut.length ? [extra, ...new Set(cut)] : null;
}"""


@pytest.fixture
def played(transactional_db, stack):
    """A shared round, with a mistake by the player with the long name."""
    Casino.objects.filter(slug="las-vegas").update(name=CASINO, tagline="W" * 120)
    player = PlayerFactory(username=PLAYER, is_staff=True, is_superuser=True)
    friend = PlayerFactory(username="W" * 19 + "M")
    stack("TS TH TC KS 7H 9C KD")
    table = TableFactory(player=player, seats=2)
    seating.join(table.pk, friend)
    for each in (player, friend):
        play.bet(table.pk, each, dollars(50))
    play.act(table.pk, player, parse_move("hit"))
    play.act(table.pk, friend, parse_move("stand"))
    return Round.objects.get()


@pytest.fixture
def you(visit, played):
    you = visit(SMALL_PHONE)
    you.page.goto("/account/sign-in/")
    you.fill(username=PLAYER, password=PASSWORD)
    you.press("Sign in")
    return you


def check_widths(you, paths):
    found = {}
    for path in paths:
        assert you.page.goto(path).status == 200, path
        found[path] = you.page.evaluate(TOO_WIDE)
    too_wide = {path: culprits for path, culprits in found.items() if culprits}
    assert not too_wide, str(too_wide)


def test_history_statistics_and_lessons(you, played):
    paths = [
        *("/history/", "/review/?casino=las-vegas", "/stats/", f"/rounds/{played.pk}/"),
        *("/learn/", "/learn/basics/", "/learn/charts/las-vegas/?cell=hard16-10"),
        *("/learn/charts/las-vegas/card/", "/learn/compare/las-vegas/classic/"),
        *("/learn/drills/hard/?casino=las-vegas", "/learn/calculator/?casino=las-vegas"),
        f"/learn/mistakes/{Decision.objects.get(kind='hit').pk}/",
    ]
    check_widths(you, paths)

    Casino.objects.filter(slug="las-vegas").update(name="Las Vegas")
    Casino.objects.filter(slug__in=["classic", "single-deck"]).update(name=CASINO)
    paths = ["/stats/?casino=classic", "/learn/drills/pairs/?casino=classic", "/learn/basics/"]
    check_widths(you, paths)


@pytest.mark.parametrize("size", [SMALL_PHONE, {"width": 1100, "height": 700}], ids=str)
def test_the_lobby_the_account_the_boards_and_the_tables(you, played, stack, size):
    you.page.set_viewport_size(size)
    player, friend = (bet.player for bet in played.bets.all())
    make_token(player, "W" * 40)
    Standing.objects.update(rounds=50, decisions=100)
    stack(*["TS TH 6D 9C"] * 3)
    solo, left = TableFactory(player=player), TableFactory(player=player, seats=2)
    classic = TableFactory(player=player, casino="classic")
    for table in (solo, left, classic):
        play_round(table, player)
    seating.leave(left.pk, player)
    listed = TableFactory(player=friend, seats=2, listed=True)
    tables = [f"/tables/{each.pk}/" for each in (played.table, solo, left, classic, listed)]
    paths = [
        *(
            "/",
            "/account/",
            "/account/delete/",
            "/host/las-vegas/",
            "/my-game/",
            "/api/me/",
            "/api/casinos/",
        ),
        *("/leaderboard/", "/leaderboard/?board=winnings", f"/tables/{solo.pk}/rules/", *tables),
    ]
    check_widths(you, paths)


def test_the_admin(you, played):
    player = played.bets.first().player
    entry = adjust(player, dollars(1), "W" * 200, player)
    group = Group.objects.create(name="W" * 150)
    attempt = AccessAttempt.objects.create(username=PLAYER, failures_since_start=1)
    rows = (played, played.shoe, played.table, played.casino, player, entry, group, attempt)
    lists = [f"/admin/{row._meta.app_label}/{row._meta.model_name}/" for row in rows]
    pages = [f"{path}{row.pk}/change/" for path, row in zip(lists, rows, strict=True)]
    others = [
        f"/admin/games/round/?q={PLAYER}&player={PLAYER}",
        f"/admin/games/casino/{played.casino_id}/history/",
        f"/admin/auth/group/{group.pk}/delete/",
        "/admin/games/ledgerentry/add/",
    ]
    check_widths(you, lists + pages + others)

    you.fill(player=PLAYER, amount="-999999", reason="Too much")
    you.press("Adjust")
    you.sees("That would leave")
    assert you.page.evaluate(TOO_WIDE) is None
    you.fill(amount="1")
    you.press("Adjust")
    you.sees("The balance is now")
    assert you.page.evaluate(TOO_WIDE) is None
    check_widths(you, ["/admin/"])
