from pathlib import Path

from playwright.sync_api import expect

from games.views import home_screen
from tests.server import Server

from .pages import PHONE

UPGRADE = """async () => {
    const upgraded = new Promise((done) => navigator.serviceWorker.oncontrollerchange = done);
    await (await navigator.serviceWorker.ready).update();
    await upgraded;
}"""


def wait_for_the_worker(you):
    you.page.goto("/")
    you.page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def test_the_site_installs_keeps_nothing_and_says_when_it_is_out_of_reach(tmp_path, open_browser):
    with Server(tmp_path) as site:
        you = open_browser(site.url, PHONE, service_workers="allow")
        wait_for_the_worker(you)
        devtools = you.page.context.new_cdp_session(you.page)
        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kFullscreen")

        you.press("Deal a hand")
        if you.button("Stay").is_enabled():  # A real shuffle may have dealt a blackjack.
            you.press("Stay")
        table = you.page.url.removesuffix("?deal")
        assert you.page.goto("/history/").from_service_worker
        with you.page.expect_download() as download:
            you.follow("Export CSV")
        assert "Classic" in Path(download.value.path()).read_text()
        for path in ("/admin/login/", "/matches/noSuchMatch0/rounds.csv"):
            assert not you.page.goto(path).from_service_worker
        assert you.page.goto(table).from_service_worker
        assert you.page.evaluate("caches.keys()") == []

        site.stop()
        you.page.reload()
        expect(you.page.locator("h1")).to_have_text("No connection")
        assert "$" not in you.page.content()
        assert you.style("a", "backgroundColor") == "rgb(242, 216, 87)"
        you.check_page("offline")
        site.start()
        you.follow("Try again")
        you.has_balance("$5,000")
        assert you.page.url == table


def test_an_upgrade_replaces_the_worker_while_a_page_is_open(visit, monkeypatch):
    you = visit(service_workers="allow")
    wait_for_the_worker(you)
    you.page.reload()
    monkeypatch.setattr(home_screen, "OFFLINE_SHEETS", ("css/offline.css",))
    you.page.evaluate(UPGRADE)
    you.page.context.route("**/learn/", lambda route: route.abort())
    you.page.context.set_offline(True)
    you.page.goto("/learn/")
    you.sees("No connection")
    assert "--gold:" not in you.page.content()
