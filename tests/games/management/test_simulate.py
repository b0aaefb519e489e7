import json
import signal
import subprocess

import pytest
from django.core.management import ManagementUtility

from tests.server import Server

COUNTER = "--count hi-lo --ramp 0,2,4,8,12 --indices --bankroll 100 --session 500"


@pytest.fixture
def simulate(capsys, monkeypatch):
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)

    def run(options):
        ManagementUtility(["blackjack", "simulate", *options.split()]).execute()
        return capsys.readouterr().out

    return run


def test_the_same_seed_gives_the_same_result_on_any_number_of_threads(simulate):
    options = f"{COUNTER} --rounds 2,500,000 --json"
    found = json.loads(simulate(f"{options} --seed 7 --threads 1"))
    assert found == json.loads(simulate(f"{options} --seed 7 --threads 5"))
    assert found["mean"] != json.loads(simulate(f"{options} --seed 8"))["mean"]
    assert found["rounds"] == 2_500_000
    assert found["standard_error"] == pytest.approx(found["sd"] / 2_500_000**0.5)
    assert found["n0"] == pytest.approx(found["sd"] ** 2 / found["mean"] ** 2)
    assert found["score"] == pytest.approx(10**6 / found["n0"])
    assert sum(each["share"] for each in found["counts"]) == pytest.approx(1)
    assert 0 < found["trip"]["ruin"] < found["trip"]["ahead"] < 1


def test_a_losing_game_has_no_n0_and_nothing_that_was_not_asked_for(simulate):
    options = '--rules {"blackjack_pays":"6:5"} --rounds 1e6'
    found = json.loads(simulate(f"{options} --json"))
    assert (found["n0"], found["score"], found["average_bet"]) == (None, None, 1)
    assert not {"counts", "trip"} & set(found)
    assert "This loses in the long run" in simulate(options)


def test_every_figure_in_the_table_has_its_uncertainty(simulate):
    lines = simulate(f"{COUNTER} --rounds 2e6 --seed 1").splitlines()
    for label in ("Win a round", "Standard deviation", "Average bet", "Ruined", "Ended ahead"):
        assert "±" in next(line for line in lines if line.startswith(label))
    for label in ("N0", "SCORE"):
        assert " to " in next(line for line in lines if line.startswith(label))
    assert lines[-1].count("±") == 2


def test_one_round_is_still_json(simulate):
    found = json.loads(simulate(f"{COUNTER} --rounds 1 --json"), parse_constant=pytest.fail)
    assert found["rounds"] == 1
    assert "too few rounds" in simulate("--rounds 1")
    assert "Nothing was staked" in simulate("--rounds 1 --count zen --ramp 0,1")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rounds 0", "--rounds: '0' is not a whole number from 1"),
        ("--rounds 1.5", "--rounds: '1.5' is not a whole number"),
        ("--rounds inf", "--rounds: 'inf' is not a whole number"),
        ("--threads many", "--threads: 'many' is not a whole number"),
        ("--seed -1", "--seed: '-1' is not a whole number"),
        ("--count ko", "'ko' is not a counting system"),
        ("--count zen --ramp 1,x", "'x' is not one"),
        ("--ramp 1,2", "--ramp needs --count"),
        ("--indices", "--indices needs --count"),
        ("--bankroll 20", "--bankroll needs --session"),
        ("--session 20", "--session needs --bankroll"),
        ("--bankroll nan --session 20", "not a number of units"),
        ("--rules {decks:2}", "is not JSON"),
        ("--rules [[[[1]]]]", "must be an object"),
        ('--rules {"decks":9}', "decks must be a whole number from 1 to 8"),
        ("--rules {} --casino dubai", "not allowed with"),
        ("--round 5", "unrecognized arguments: --round"),
    ],
)
def test_a_bad_option_is_refused_in_one_line(simulate, capsys, options, cause):
    with pytest.raises(SystemExit, match="2"):
        simulate(options)
    said = capsys.readouterr()
    assert (said.out, said.err.count("\n")) == ("", 1)
    assert cause in said.err


@pytest.mark.soak
def test_a_casino_is_found_on_a_new_site(tmp_path, database):
    site = Server(tmp_path, **database)
    result = site.run("simulate", "--casino", "strip-6-5", "--rounds", "1e6", "--json")
    assert json.loads(result.stdout)["mean"] < -0.012
    refused = site.run("simulate", "--casino", "atlantis")
    assert "No casino is called 'atlantis'. They are classic, " in refused.stderr


@pytest.mark.soak
def test_with_no_database_ctrl_c_gives_the_result_so_far(tmp_path):
    site = Server(tmp_path, DATABASE_URL="postgres://nobody@127.0.0.1:1/none")
    command = [site.program, "simulate", "--rules", "{}", "--rounds", "1e12", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=site.environment, text=True, **pipes) as process:
        assert any("to go" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        out, said = process.communicate(timeout=60)
    assert 0 < json.loads(out)["rounds"] < 10**12
    assert (process.returncode, "the result so far" in said) == (130, True)
    assert {each.name for each in (tmp_path / "data").iterdir()} == {"books"}
