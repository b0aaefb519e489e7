from datetime import timedelta

import pytest

from games.engine.shuffle import shuffled
from games.models import Match
from games.selectors.matches.daily import read_daily_card
from games.selectors.matches.field import opening_of
from games.services import accounts
from games.services.matches import daily, ending, entering
from games.services.players import create_guest
from tests.factories import PASSWORD
from tests.matches import stand_through, standings


def todays(*players):
    match = Match.objects.get(pk=daily.todays_daily())
    for player in players:
        entering.join(match.pk, player)
    return match


@pytest.mark.parametrize(
    ("deals", "is_kept"),
    [
        ("AA5 225 99T A25 A8T 545 T25 T59 T6K 97A", True),
        ("KQ5 TT5 A95 AK5 535 T3T T4T T58 T67 T7A", False),
    ],
)
def test_the_deals_that_need_thought(deals, is_kept):
    for first, second, up in deals.split():
        assert daily.needs_thought((f"{first}S", f"{second}H"), f"{up}D") == is_kept


def test_it_is_twenty_rounds_of_vegas_strip_that_skip_no_thoughtful_deal(ada, as_ada, audited):
    seen = as_ada.get("/api/matches/daily/").json()
    assert (seen["casino"], seen["rounds"], seen["state"]) == ("vegas-strip", 20, "running")
    assert as_ada.post("/api/matches/daily/join/").json()["id"] == seen["id"]
    assert as_ada.post(f"/api/matches/{seen['id']}/finish/").status_code == 403
    match = todays()
    for deal in range(1, match.deals[-1] + 1):
        order = shuffled(bytes.fromhex(match.server_seed), 6, f"round-{deal}")
        assert daily.needs_thought(*opening_of(order)) == (deal in match.deals)
    stand_through(match, ada, 2)


def test_it_names_only_registered_players_who_are_ranked(ada, bob):
    guest = create_guest()
    guest.nickname = "Sam"
    guest.save()
    accounts.choose_ranking(bob, ranked=False)
    assert standings(todays(ada, bob, guest), "name", "nickname", "label") == [
        ("ada", None, "ada"),
        (None, None, "Anonymous"),
        (None, None, "Anonymous"),
    ]


def test_a_streak_grows_survives_sign_up_and_breaks(
    wait, monkeypatch, audited, django_assert_num_queries
):
    monkeypatch.setattr(daily, "DAILY_ROUNDS", 2)
    guest = create_guest()
    first = todays(guest)
    stand_through(first, guest, 2)
    wait(timedelta(hours=12))
    assert ending.current_match(first.pk, guest).state == "finished"
    stand_through(todays(guest), guest, 1)
    with django_assert_num_queries(1):
        card = read_daily_card(guest)
    assert (card.streak, card.today.progress, card.week[-2].match) == (1, "in_progress", first.pk)
    player, _ = accounts.sign_up(guest, "sam", PASSWORD)
    stand_through(todays(player), player, 1)
    assert read_daily_card(player).streak == 2
    wait(timedelta(days=2))
    assert read_daily_card(player).streak == 0
