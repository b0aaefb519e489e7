"""Each page that the other tests do not stop at, at both widths, with axe and by keyboard."""

from django.contrib import admin

from games.services import demo
from tests.factories import PASSWORD

PAGES = (
    *("/", "/account/", "/account/password/", "/account/code/", "/account/delete/"),
    *("/account/recover/", "/review/", "/history/", "/stats/", "/leaderboard/?board=skill"),
    *("/host/classic/", "/learn/", "/learn/calculator/", "/api/rounds/", "/api/advice/"),
    "/nothing-here/",
)
# Notes each control that takes the focus, and whether a ring shows it.
WATCH = """() => {
    const controls = document.querySelectorAll("a[href], button, input, select, summary");
    window.unreached = new Set([...controls].filter((each) => each.checkVisibility()));
    addEventListener("keyup", () => {
        const style = getComputedStyle(document.activeElement);
        if (style.outlineStyle !== "none") unreached.delete(document.activeElement);
    });
    return unreached.size;
}"""


def signed_in(visitor, name, path):
    visitor.page.goto(path)
    visitor.fill(username=name, password=PASSWORD)
    visitor.page.keyboard.press("Enter")
    visitor.page.wait_for_url(lambda url: path not in url)
    return visitor


def test_the_sites_pages(visit, size):
    list(demo.fill(40, players=2, password=PASSWORD, seed=1))
    you = signed_in(visit(size), "demo", "/account/sign-in/")
    for number, path in enumerate(PAGES):
        you.page.goto(path)
        you.check_page(f"page-{number}")
        if "/api/" not in path:
            for _ in range(you.page.evaluate(WATCH) + 12):  # A date takes several.
                you.page.keyboard.press("Tab")
            assert you.page.evaluate("[...unreached].map((each) => each.outerHTML)") == [], path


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
