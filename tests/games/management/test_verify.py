import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.moves import Action, Move
from games.models import Shoe
from games.services.table import play
from tests.factories import play_round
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
        json.dumps(SHOE | {"version": 1.0, "decks": 6.0}),
    ],
    ids=["notepad", "powershell", "list", "case", "floats"],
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


def a_round(name, cards):
    return {"id": name, "url": f"http://testserver/api/rounds/{name}/", "cards": cards}


FIRST = a_round("first", "4D 4D 4C 6D QH 2H")
SECOND = a_round("second", "QD 3C 6H TH")


def test_the_rounds_are_checked_and_what_cannot_be_is_named(verify):
    report = verify(rounds=[FIRST | {"net": 500}, SECOND], number=2, table=None).splitlines()
    assert report[3] == "Checked: the rounds hold those cards, in that order, and no others."
    assert report[-1] == (
        "Cannot be checked offline: the rounds' ids, where each round ends, "
        "that no later round is left out, 'number', a round's 'net'."
    )


@pytest.mark.parametrize(
    ("rounds", "cause"),
    [
        (
            [FIRST | {"cards": "4D 4D AS 6D QH 2H"}, SECOND],
            "Round 1 differs at its card 3: it lists AS, but the shuffle has 4C",
        ),
        ([FIRST, SECOND | {"cards": "QD 3C 6H TS"}], "Round 2 differs at its card 4"),
        ([SECOND, FIRST], "Round 1 differs at its card 1"),
        ([FIRST], 'The rounds list 6 cards, but "dealt" lists 10'),
        ([], 'The rounds list 0 cards, but "dealt" lists 10'),
        ([FIRST, SECOND, a_round("third", "AS AS AS AS")], "The rounds list 14 cards"),
        ([FIRST, SECOND, a_round("third", "")], "Round 3 has 0 cards, but a deal takes 4"),
        ([FIRST, a_round("first", SECOND["cards"])], "The round 'first' is listed twice"),
        ([FIRST, SECOND | {"url": FIRST["url"]}], "Round 2 has the id 'second', but its link"),
    ],
)
def test_changed_rounds_fail_and_name_what_differs(verify, rounds, cause):
    with pytest.raises(CommandError, match=f"fails the check. {cause}"):
        verify(rounds=rounds)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"dealt": "", "rounds": [FIRST]}, "fails the check. The rounds list 6 cards"),
        ({"page": "http://testserver/shoes/other/"}, "fails the check. The shoe has the id"),
        ({"rounds": "4D"}, '"rounds" must be a list of objects'),
        ({"rounds": [None]}, '"rounds" must be a list of objects'),
        ({"rounds": [{"id": "first"}]}, 'Round 1: "cards" must be cards'),
        ({"rounds": [FIRST, SECOND | {"cards": "QD 1X"}]}, "Round 2: '1X' is not a card"),
        ({"content": '{"dealt": "AS", ' + json.dumps(SHOE)[1:]}, "'dealt' is given twice"),
    ],
)
def test_no_other_claim_slips_through(verify, changes, cause):
    with pytest.raises(CommandError, match=cause):
        verify(**changes)


def test_the_sites_own_file_passes_until_any_card_in_it_is_changed(verify, ada, as_ada, classic):
    if not play_round(classic, ada).round.settled:
        play.act(classic.pk, ada, Move(Action.STAND))
    shoe_id = Shoe.objects.get().pk
    play.retire_shoe(classic.pk, ada)
    shoe = as_ada.get(f"/api/shoes/{shoe_id}/").json()
    assert "Checked: the rounds" in verify(**shoe)
    cards = shoe["rounds"][0]["cards"].split()
    for position, card in enumerate(cards):
        changed = [*cards[:position], "2S" if card == "AS" else "AS", *cards[position + 1 :]]
        with pytest.raises(CommandError, match=f"Round 1 differs at its card {position + 1}"):
            verify(**shoe | {"rounds": [shoe["rounds"][0] | {"cards": " ".join(changed)}]})
