"""A newcomer with a clean clone and no uv, who types what the README and the pages say."""

import html
import os
import pty
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest

from tests.factories import PASSWORD
from tests.postgres import free_port
from tests.releases.visitor import Visitor, finish
from tests.server import ROOT, Server, clone

README = (ROOT / "README.md").read_text()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return clone(tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="module")
def path_without_uv(tmp_path_factory):
    """One folder of links to the machine's programs, less uv and this project's environment."""
    links = tmp_path_factory.mktemp("bin")
    for folder in map(Path, os.get_exec_path()):
        if folder.is_dir() and folder != Path(sys.prefix) / "bin":
            for program in folder.iterdir():
                link = links / program.name
                if program.name not in ("uv", "uvx", "blackjack") and not link.is_symlink():
                    link.symlink_to(program.absolute())
    return links


class Newcomer:
    def __init__(self, source, site):
        self.source = source
        self.site = site

    def start(self, command):
        self.site.start(command=["sh", "-c", command], cwd=self.source)

    def type(self, command, **options):
        where = {"cwd": self.source, "env": self.site.environment, "timeout": 600}
        return subprocess.run(
            command, shell=True, capture_output=True, text=True, **where | options
        )

    def converse(self, command, answers):
        """Types each answer at its prompt, on a terminal."""
        screen, terminal = pty.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
        where = {"cwd": self.source, "env": self.site.environment, "start_new_session": True}
        with subprocess.Popen(command, shell=True, **streams, **where) as process:
            try:
                for prompt, answer in answers.items():
                    shown = b""
                    while prompt.encode() not in shown:
                        if select.select([screen], [], [], 1)[0]:
                            shown += os.read(screen, 4096)
                        else:
                            assert process.poll() is None, shown.decode()
                    os.write(screen, f"{answer}\n".encode())
                assert process.wait(timeout=120) == 0
            finally:
                os.close(screen)
                os.close(terminal)


@pytest.fixture
def newcomer(source, path_without_uv, tmp_path):
    site = Server(tmp_path, from_scratch=True, PATH=path_without_uv, PYTHONUNBUFFERED=1)
    site.environment.pop("UV", None)
    person = Newcomer(source, site)
    assert person.type("command -v uv || command -v blackjack").stdout == ""
    yield person
    site.stop()


def readme_row(purpose):
    """The first command in the README's row that begins with these words."""
    return re.search(rf"(?m)^\| {purpose}[^|]*\| `([^`]+)`", README)[1]


@pytest.mark.soak
def test_by_the_readme_alone_a_round_is_played_seen_in_the_admin_and_verified(newcomer):
    first_command = re.search(r"```sh\n([^#\n]+)", README)[1]
    newcomer.start(f'{first_command} ARGS="--port 0"')
    guest = Visitor(newcomer.site)
    guest.submit("/play/classic/", page="/")
    (table,) = guest.get("/api/tables/")["results"]
    played = finish(table["id"], guest)["round"]

    answers = {"Username:": "boss", "Password:": PASSWORD, "(again):": PASSWORD}
    newcomer.converse(readme_row("Make a staff account"), answers)
    staff = Visitor(newcomer.site)
    staff.submit("/admin/login/", username="boss", password=PASSWORD)
    link = f"/admin/games/round/{played['id']}/change/"
    assert link in staff.fetch("/admin/games/round/").text
    assert played["seats"][0]["name"] in staff.fetch(link).text

    guest.send(table["id"], "retire")
    shoe = guest.fetch(f"/api/shoes/{played['shoe']}/")
    (newcomer.source / "shoe.json").write_bytes(shoe.content)
    page = guest.fetch(f"/shoes/{played['shoe']}/").text
    on_the_page = html.unescape(re.search(r"<code>([^<]*verify[^<]*)</code>", page)[1])
    in_the_manual = re.search(r"```sh\n(.*verify.*)", (ROOT / "docs/fairness.md").read_text())[1]
    in_the_manual = in_the_manual.replace("HEX", shoe.json()["commitment"]).replace("SEED", "")
    for command in (on_the_page, in_the_manual, readme_row("Check a shoe")):
        result = newcomer.type(command)
        assert "The shoe passes the check." in result.stdout, result.stderr


@pytest.mark.soak
def test_the_other_rows_work_before_the_first_start(newcomer, database):
    newcomer.site.environment |= database
    staff = readme_row("Make a staff account") + ' ARGS="--noinput --username boss"'
    demo = readme_row("Fill a new site") + ' ARGS="--rounds 20 --players 2"'
    audit = readme_row("Use the manual") + " && blackjack audit"
    for command in (staff, demo, audit):
        result = newcomer.type(command)
        assert result.returncode == 0, result.stderr
    assert "Rounds: 20." in result.stdout

    newcomer.start(f"{readme_row('Develop')} ARGS={free_port()}")
    assert newcomer.site.call("/")[0] == 200


def test_no_page_runs_the_site_through_uv_or_names_a_missing_target():
    targets = re.findall(r"(?m)^(\w+):$", (ROOT / "Makefile").read_text())
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("templates/**/*.html")]:
        text = page.read_text().replace(readme_row("Do without make"), "")
        assert "uv run" not in text, page.name
        for target in re.findall(r"(?m)(?:^|`|<code>)make (\w+)", text):
            assert target in targets, (page.name, target)
