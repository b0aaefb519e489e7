"""The manual's examples, run against a real server."""

import json
import re
import subprocess
import sys

import pytest

from games.engine.state import Outcome
from games.engine.verification import parse_shoe, verify
from tests.server import ROOT, Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site")) as running:
        yield running


def example(page, language, site):
    code = re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]
    return code.replace("http://127.0.0.1:8000", site.url)


def test_the_curl_walk_through_plays_a_round(site):
    said = subprocess.check_output(["sh", "-c", example("api.md", "sh", site)], text=True)
    assert said.strip() in list(Outcome)


@pytest.mark.soak
def test_the_bot_plays_1000_rounds_that_verify_and_replay(site):
    bot = (
        example("api.md", "python", site)
        + 'post(path + "/leave/")\nprint(headers["Authorization"])'
    )
    said = subprocess.check_output([sys.executable, "-c", bot, "1000"], text=True).split()

    rounds, page = [], {"next": f"{site.url}/api/rounds/"}
    while page["next"]:
        page = site.call(page["next"].removeprefix(site.url), token=said[-1])[1]
        rounds += page["results"]
    assert len({each["id"] for each in rounds}) == 1000

    records = "\n".join(json.dumps(each["record"]) for each in rounds)
    results = map(json.loads, site.run("replay", "-", input=records).stdout.splitlines())
    for stored, replayed in zip(rounds, results, strict=True):
        assert replayed["seats"][0]["net"] == stored["seats"][0]["net"]
        assert replayed["dealer"].split() == stored["dealer"]["cards"]

    for shoe_id in {each["shoe"] for each in rounds}:
        shoe = site.call(f"/api/shoes/{shoe_id}/")[1]
        assert "first" in verify(parse_shoe(shoe))[1]
    assert site.run("verify", "-", input=json.dumps(shoe)).returncode == 0
    assert site.run("audit").returncode == 0


@pytest.mark.soak
def test_the_agent_learns_a_policy_and_says_how_far_it_is_from_the_book(site):
    code = example("simulator.md", "python", site)
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    agrees, gives_up = map(float, re.findall(r"([\d.]+)%", said))
    assert 65 < agrees < 100  # Playing at random agrees in about a third.
    assert 0 < gives_up < 10


def test_every_link_in_the_manual_leads_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_example_record_gives_the_example_result(site):
    record, result = example("rules.md", "json", site).splitlines()
    assert site.run("replay", "-", input=record).stdout.strip() == result
