"""Results that a release gave and that have since been put right. Nothing else may differ."""

import re
from typing import NamedTuple


class Correction(NamedTuple):
    path: str
    """A pattern for the whole of the path that was asked for."""
    field: str
    """A pattern for the place in the reply. Tables and a board's rows go by their names."""
    reason: str


CORRECTIONS = {
    "0a9ce9b": [
        Correction(
            r"/api/leaderboard/\?board=skill.*bots=false",
            r"/body/(results|you)/(regular/value|\w+/rank)",
            "Skill counts only games with stakes under a casino's own rules. "
            "Whether a round counts is settled before its cards are seen.",
        ),
        Correction(
            r"/api/leaderboard/(\?board=winnings.*bots=false)?",
            r"/body/(results|you)/(regular/value|\w+/rank)",
            "An open stake counts against the player's winnings.",
        ),
        Correction(
            r"/api/tables/.*",
            r".*/(on the clock|waiting bet)/(deadline|version)",
            "On a start, whoever is to act gets a fresh clock.",
        ),
        Correction(
            r"/api/tables/.*",
            r".*/leaver's stake/(deadline|version)",
            "The clock runs for a lone player while someone else's stake is waiting.",
        ),
    ],
}


def is_corrected(release, path, place):
    return any(
        re.fullmatch(each.path, path) and re.fullmatch(each.field, place)
        for each in CORRECTIONS.get(release.name, [])
    )
