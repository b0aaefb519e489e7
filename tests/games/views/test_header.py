import re

import pytest


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", {"Play"}),
        ("/my-game/", {"Play"}),
        ("/matches/host/table/", {"Matches"}),
        ("/learn/calculator/", {"Learn"}),
        ("/stats/", {"My play"}),
        ("/leaderboard/", {"Leaders"}),
        ("/account/sign-in/", set()),
        ("/%00", set()),
    ],
)
def test_the_current_place_is_marked(client, db, path, marked):
    page = client.get(path).text
    assert ">Leaders</a>" in page
    assert set(re.findall(r'aria-current="location">([^<]+)', page)) == marked
