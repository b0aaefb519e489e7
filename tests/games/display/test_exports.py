import csv
import io

import pytest

from games.models import Casino, Player
from tests.factories import TableFactory, play_round


@pytest.fixture
def exported(ada, as_ada, table, stack):
    """The cells that a player's and a casino's name become."""
    stack("AS 9H KD 7C")
    play_round(table, ada)

    def cells(name):
        Player.objects.filter(pk=ada.pk).update(username=name)
        Casino.objects.update(name=name)
        content = b"".join(as_ada.get("/history/rounds.csv").streaming_content)
        (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
        return {row["player"], row["casino"]}

    return cells


def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(exported):
    switches = ["true", "FALSE", "True", "wahr", "faux"]
    dates = ["mar1", "SEPT2", "June2024", "okt4", "May 5, 2024", "Dec-25"]
    for name in [*switches, *dates, "1e5", "007", "-ada", "@ada"]:
        assert exported(name) == {f"'{name}"}


def test_any_other_name_is_left_as_it_is(exported):
    for name in ["ada", "ada99", "trueman", "true1", "May", "mark1", "ma1", "Strip 6:5"]:
        assert exported(name) == {name}


def test_the_csv_ends_with_whose_rules_and_what_mistakes_cost(ada, as_ada, table, stack):
    stack("TS 9D TH 8C", "TS 9D TH 8C 5S")
    play_round(table, ada, "stand")
    custom = TableFactory(player=ada, rules={"decks": 2})
    grade = play_round(custom, ada, "hit").round.actions[0].grade
    lines = as_ada.get("/history/rounds.csv").getvalue().decode().splitlines()
    assert [line.split(",")[-3:] for line in lines] == [
        ["net", "custom_rules", "cost_of_mistakes"],
        ["-50.00", "yes", f"{50 * grade.cost:.2f}"],
        ["50.00", "no", "0.00"],
    ]
    assert grade.cost > 1
    assert as_ada.get("/history/").text.count("custom rules") == 1
