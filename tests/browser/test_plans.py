"""The planners on a real server, whose simulations are cut short."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.server import Server, altered_program, eventually

SHORT_RUNS = """
import os
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
import config.wsgi
from games.simulator import process
from games.simulator.plans import Rounds
from games.views.learn.plans import spread
spread.PLAN = Rounds(15_000_000, seed=1)
process.LOWEST_PRIORITY = os.nice(0) + 1  # At the lowest, the other tests would starve it.
"""


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path, program=altered_program(tmp_path, SHORT_RUNS)) as running:
        yield running


def wait_for_the_answer(you):
    expect(you.page.locator("#answer:not([data-running])")).to_be_visible(timeout=120_000)


@pytest.mark.soak
def test_a_spread_is_edited_proposed_and_shared(site, open_browser, size):
    you = open_browser(site.url, size)
    you.page.goto("/learn/")
    you.page.get_by_role("link", name="Plan a spread").click()
    wait_for_the_answer(you)
    you.sees("On average this wins", "#summary")
    you.check_page("spread")

    you.fill(ramp="1,x")
    you.sees("'x' is not one", "#id_ramp_problem")
    you.fill(ramp="1", unit="25")
    you.sees("On average this loses", "#answer")
    expect(you.page.locator("#id_ramp_problem")).to_be_empty()
    expect(you.page.locator("#id_unit")).to_be_focused()

    friend = open_browser(site.url, size)
    friend.page.goto(you.page.url)
    friend.sees(you.page.locator(".verdict h2").inner_text(), "#answer")

    you.press("Propose the best ramp")
    you.sees("this is the safest", "#answer")
    expect(you.page.locator("#id_ramp")).not_to_have_value("1")
    you.page.get_by_text("Choose other rules").click()
    you.fill(pace="60")
    you.follow("Strip 6:5")
    expect(you.page.locator("#id_pace")).to_have_value("60")

    you.page.goto("/learn/charts/vegas-strip/?count=hi-lo")
    you.page.locator("#hard12-2").click()
    you.sees("By Hi-Lo: Stay at +3 or more.", "#detail")
    you.check_page("indices")


@pytest.mark.soak
def test_a_killed_simulator_says_so_and_the_server_never_loads_numba(site, open_browser, size):
    server = psutil.Process(site.process.pid)
    assert server.children() == []
    you = open_browser(site.url, size)
    you.page.goto("/learn/trip/?mistakes=2")
    expect(you.page.get_by_text("Sharpening")).to_be_visible(timeout=120_000)
    (worker,) = server.children()
    assert worker.nice() > server.nice()
    assert any("llvmlite" in each.path for each in worker.memory_maps())
    assert not any("llvmlite" in each.path for each in server.memory_maps())

    worker.kill()
    you.sees("The simulator was stopped before it finished, so these figures are rough.")
    you.sees("With mistakes of 2%")
    you.check_page("trip")
    you.follow("Carry on")
    you.sees("Sharpening")

    (worker,) = eventually(server.children)
    server.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
