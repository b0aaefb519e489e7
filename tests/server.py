"""A real `blackjack serve` on loopback, for tests and benchmarks."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parent.parent
BLACKJACK = str(Path(sys.executable).with_name("blackjack"))
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment(**more):
    ours = ("BLACKJACK_", "DJANGO_", "DATABASE_URL", "VIRTUAL_ENV", "UV_PROJECT", "MAKE", "ARGS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in more.items()}


def altered_program(folder, code, python=sys.executable):
    """A `blackjack` that runs this code first."""
    program = Path(folder) / "altered-blackjack"
    program.write_text(f"#!{python}\nfrom config.cli import main\n{code}\nmain()\n")
    program.chmod(0o755)
    return program


class Server:
    head_start = None  # pytest sets it. The benchmarks' servers do all their own work.

    def __init__(self, folder, program=BLACKJACK, *, from_scratch=False, **environment):
        """A test of the first start asks for one `from_scratch`, which gets no head start."""
        self.folder = Path(folder)
        self.from_scratch = from_scratch
        self.program = str(program)
        self.environment = clean_environment(BLACKJACK_DATA_DIR=self.folder / "data", **environment)
        self.log = self.folder / "server.log"
        self.process = None
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self, *options, command=None, cwd=None):
        """Starts it, on the same port as before if it has run already."""
        if self.head_start and not self.from_scratch:
            self.head_start.give_to(self)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command or [self.program, "serve", "--port", str(self.port), *options],
                cwd=cwd or self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        for line in self.process.stdout:
            if found := re.search(r"http://(?:127\.0\.0\.1|\[::\]):(\d+)", line):
                self.port = int(found[1])
                self.url = f"http://127.0.0.1:{self.port}"
                assert self.call("/healthz")[0] == 200
                return self
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, how)
            try:
                self.process.wait(timeout=30)
            except subprocess.TimeoutExpired:
                os.killpg(self.process.pid, signal.SIGKILL)
                raise
        if self.process:
            self.process.stdout.close()

    def run(self, *arguments, **options):
        """Runs another command against the same data."""
        options = {"cwd": self.folder, "env": self.environment, "timeout": 300} | options
        command = [self.program, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, **options)

    def call(self, path, body=None, token=None, headers=None):
        """The status, and the reply as JSON or bytes. A body makes it a POST."""
        headers = {"Content-Type": "application/json"} | (headers or {})
        if token:
            headers["Authorization"] = f"Token {token}"
        data = None if body is None else json.dumps(body).encode()
        try:
            reply = _direct.open(urllib.request.Request(self.url + path, data, headers), timeout=60)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            is_json = reply.headers.get("Content-Type") == "application/json"
            return reply.status, json.load(reply) if is_json else reply.read()


class Bot:
    """A new guest, playing through the API."""

    def __init__(self, site):
        self.site = site
        made = site.call("/api/players/", {})[1]
        self.name, self.token = made["name"], made["token"]

    def open(self, **options):
        self.table = self.site.call("/api/tables/", {"casino": "las-vegas"} | options, self.token)[
            1
        ]["id"]
        return self.table

    def join(self, table):
        self.table = table
        return self.send("join")

    def look(self):
        return self.site.call(f"/api/tables/{self.table}/", token=self.token)[1]

    def send(self, command, **body):
        status, reply = self.site.call(f"/api/tables/{self.table}/{command}/", body, self.token)
        assert status == 200, reply
        return reply


def next_move(table):
    """A command and its body, for a simple player whose turn it is."""
    you, round_ = table["you"], table["round"]
    if "bet" in you["legal"]:
        return "bet", {"amount": table["min_bet"], "step": you["step"]}
    action = "decline"
    if turn := round_["turn"]:
        (seat,) = [each for each in round_["seats"] if each["seat"] == turn["seat"]]
        enough = 12 if round_["dealer"]["total"] < 7 else 17
        action = "hit" if seat["hands"][turn["hand"]]["total"] < enough else "stand"
    return "act", {"action": action, "step": you["step"]}


def eventually(condition, seconds=30):
    """Waits for something that must come. The limit only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def clone(destination):
    """A git repository holding what is tracked here or about to be, as a newcomer gets it."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            (destination / name).write_bytes((ROOT / name).read_bytes())
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Copy"]):
        subprocess.run(["git", *arguments], cwd=destination, check=True)
    return destination
