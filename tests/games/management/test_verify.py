import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.notation import cases
from tests.server import Server

REFERENCE = next(case for case in cases("shuffles.jsonl") if case["client_seed"] == "ada,,grace_7")
COMMITMENT = REFERENCE["commitment"]
SHOE = {
    "id": "b7Hs2KdW5nYc",
    "version": 1,
    "decks": 6,
    "commitment": COMMITMENT,
    "client_seed": "ada,,grace_7",
    "server_seed": REFERENCE["server_seed"],
    "dealt": "4D 4D 4C 6D QH 2H QD 3C 6H TH",
}


@pytest.fixture
def verify(tmp_path):
    def run(*options, content=None, **changes):
        content = json.dumps(SHOE | changes) if content is None else content
        file, out = tmp_path / "shoe.json", StringIO()
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("verify", str(file), *options, stdout=out)
        return out.getvalue()

    return run


def test_an_honest_shoe_passes_and_says_what_was_left_unchecked(verify):
    assert verify().splitlines() == [
        "The shoe passes the check.",
        f"Checked: the server seed's SHA-256 is the commitment, {COMMITMENT}.",
        "Checked: the cards dealt are the first 10 of the shuffle's 312.",
        "Not checked: that this commitment was shown before the bet. Give --commitment.",
        "Not checked: that your client seed went into the shuffle. Give --client-seed.",
    ]


@pytest.mark.parametrize("seed", ["ada", "grace_7", "ada,,grace_7"])
@pytest.mark.parametrize("commitment", [COMMITMENT, COMMITMENT.upper()], ids=["lower", "upper"])
def test_with_the_players_notes_nothing_is_left_unchecked(verify, commitment, seed):
    report = verify("--commitment", commitment, "--client-seed", seed)
    assert (report.count("Checked: "), report.count("Not checked")) == (4, 0)


def test_an_empty_seed_or_an_undealt_shoe_is_not_passed_off_as_proof(verify):
    assert "you had no say" in verify("--client-seed", "")
    assert "Not checked: the cards" in verify(dealt="")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"server_seed": "0" * 64}, "server seed does not match.* is 66687aad.* is 0a325ca3"),
        ({"commitment": "f" * 64}, "server seed does not match"),
        ({"dealt": "4D 4D 4C 6D KH 2H"}, "Card 5 differs: dealt KH, but the shuffle has QH"),
        ({"dealt": "4D 4C 6D"}, "Card 2 differs: dealt 4C, but the shuffle has 4D"),
        ({"dealt": REFERENCE["cards"] + " AS"}, "313 cards were dealt, but the shoe holds 312"),
        ({"client_seed": "ada,,grace_8"}, "Card 1 differs"),
        ({"decks": 8}, "Card 1 differs"),
    ],
)
def test_a_changed_shoe_fails_and_names_what_differs(verify, changes, cause):
    with pytest.raises(CommandError, match=f"fails the check.*{cause}"):
        verify(**changes)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--commitment", "f" * 64, f"you noted f+, but the shoe has {COMMITMENT}"),
        ("--commitment", COMMITMENT[:8], "64 hexadecimal digits"),
        ("--commitment", "", "64 hexadecimal digits"),
        ("--client-seed", "grace", "'grace' did not go into the shuffle"),
        ("--client-seed", "ADA", "'ADA' did not go into the shuffle"),
    ],
)
def test_a_shoe_fails_against_notes_that_differ(verify, option, value, cause):
    with pytest.raises(CommandError, match=cause):
        verify(option, value)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"server_seed": None}, "still secret"),
        ({"server_seed": "xyz"}, '"server_seed" must be 64 hexadecimal digits'),
        ({"commitment": 7}, '"commitment" must be 64 hexadecimal digits'),
        ({"version": 2}, "version is 2; this program knows 1"),
        ({"version": True}, "must be a whole number, not True"),
        ({"decks": 10**9}, "decks must be a whole number from 1 to 8"),
        ({"client_seed": None}, '"client_seed" must be'),
        ({"client_seed": "\ud800"}, '"client_seed" must be'),
        ({"dealt": "4D 1X"}, "'1X' is not a card"),
        ({"dealt": ["4D", None]}, '"dealt" must be cards'),
        ({"content": '{"version": 1}'}, 'no "server_seed"'),
        ({"content": '{"error": "not_found"}'}, "error from the site.*not_found"),
        ({"content": "[]"}, "one JSON object"),
        ({"content": "\n"}, "empty"),
        ({"content": '{\n"version": }'}, "not JSON.*line 2, column 12"),
        ({"content": b"\xff\x00"}, "not JSON"),
        ({"content": "[" * 30_000}, "nested"),
        ({"content": " " * 2_000_000}, "too large"),
    ],
)
def test_what_cannot_be_checked_is_refused_with_the_cause(verify, changes, cause):
    with pytest.raises(CommandError, match=f"Cannot check this shoe.*{cause}"):
        verify(**changes)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + json.dumps(SHOE, indent=2).replace("\n", "\r\n"),
        json.dumps(SHOE).encode("utf-16"),
        json.dumps(SHOE | {"dealt": SHOE["dealt"].split(), "table": None}),
        json.dumps(SHOE | {"dealt": SHOE["dealt"].lower(), "commitment": COMMITMENT.upper()}),
    ],
    ids=["notepad", "powershell", "list", "case"],
)
def test_files_are_read_as_people_save_them(verify, content):
    assert verify(content=content) == verify()


def test_it_reads_standard_input_and_needs_no_data_folder(tmp_path):
    honest = Server(tmp_path).run("verify", "-", input=json.dumps(SHOE))
    changed = Server(tmp_path).run("verify", "-", input=json.dumps(SHOE | {"dealt": "AS"}))
    assert (honest.returncode, honest.stderr) == (0, "")
    assert (changed.returncode, changed.stdout) == (1, "")
    assert changed.stderr.endswith("Card 1 differs: dealt AS, but the shuffle has 4D.\n")
    assert not (tmp_path / "data").exists()
