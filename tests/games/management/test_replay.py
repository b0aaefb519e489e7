import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.notation import DATA, cases
from tests.server import Server

LINE = '{"rules": {}, "bets": [10000], "cards": "TS 9H TH 8C", "actions": ["stand"]}'
HAND = {"cards": "TS TH", "total": 20, "outcome": "win"}
WIN = {"dealer": "9H 8C", "seats": [{"net": 10000, "hands": [HAND]}]}


@pytest.fixture
def replay(tmp_path):
    def run(content):
        file, out, status = tmp_path / "rounds.jsonl", StringIO(), 0
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command("replay", str(file), stdout=out)
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line) for line in out.getvalue().splitlines()]

    return run


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}",
        f"\ufeff{LINE}\r\n\ufeff{LINE}\r\n",
        f"{LINE}\r{LINE}\r",
        f"\n \t\n{LINE}\n\r\n{LINE}\n\n",
        f"{LINE.lower()}\n{LINE.replace('TH', '10H').replace('TS', '10s')}",
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
    ],
)
def test_files_are_read_as_people_save_them(replay, content):
    assert replay(content) == (0, [WIN, WIN])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"bets"', "not JSON"),
        (b"{", "on a line of its own"),
        (b"[", "on a line of its own"),
        (b"\xff\x00", "not JSON"),
        (b"[]", "JSON object"),
        (b"[" * 30_000, "nested"),
        (b"9" * 5_000, "too long"),
        (LINE.encode().ljust(65_537), "64 KB"),
        (LINE.encode().ljust(500_000), "64 KB"),
        ('"{}"'.format("é" * 40_000).encode(), "64 KB"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_line_is_refused_and_the_others_are_still_played(replay, line, cause):
    status, (first, bad, last) = replay(b"\n".join([LINE.encode(), line, LINE.encode()]))
    assert (status, first, last, bad["error"]) == (1, WIN, WIN, "invalid")
    assert bad["detail"].startswith("Line 2: ")
    assert cause in bad["detail"]


def test_a_line_of_exactly_64_kb_is_played(replay):
    assert replay(LINE.ljust(65_536) + "\r\n") == (0, [WIN])


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match="Cannot read nowhere: No such file"):
        call_command("replay", "nowhere")


def test_it_reads_standard_input_and_needs_no_data_folder(tmp_path):
    result = Server(tmp_path).run("replay", "-", input=(DATA / "rounds.jsonl").read_text())
    results = [json.loads(line) for line in result.stdout.splitlines()]
    shown = [{"error": each["error"]} if "error" in each else each for each in results]
    assert shown == [case["expect"] for case in cases("rounds.jsonl")]
    assert (result.returncode, result.stderr) == (1, "")
    assert not (tmp_path / "data").exists()
