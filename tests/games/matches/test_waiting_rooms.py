from datetime import timedelta

import pytest
from django.utils import timezone

from games.services import accounts
from games.services.matches import ending, entering, hosting
from games.services.moderation import bars
from tests.matches import game_at, standings

pytestmark = [
    pytest.mark.usefixtures("audited"),
    pytest.mark.parametrize("open_match", [hosting.open_table_match, hosting.open_duplicate_match]),
]


@pytest.fixture(params=["deleted", "barred"])
def remove(request, staff):
    if request.param == "deleted":
        return accounts.delete_account
    tomorrow = timezone.now() + timedelta(days=1)
    return lambda player: bars.bar(player, staff, reason="Rude", until=tomorrow)


def test_an_account_that_cannot_play_gives_up_its_place(ada, bob, open_match, remove):
    match = open_match(ada, game_at())
    entering.join(match.pk, bob)
    remove(bob)
    assert standings(match, "name") == [("ada",)]
    assert ending.current_match(match.pk, ada).state == "open"


def test_nobody_waits_for_a_host_who_cannot_start_it(ada, bob, open_match, remove):
    match = open_match(ada, game_at())
    entering.join(match.pk, bob)
    remove(ada)
    seen = ending.current_match(match.pk, bob)
    assert (seen.state, seen.was_started) == ("finished", False)
