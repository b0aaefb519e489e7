from datetime import timedelta

import pytest

from games.engine.errors import IllegalAction
from games.engine.shuffle import shuffled
from games.models import Entrant, Match, Round, Shoe, Wallet
from games.selectors.audit import audit
from games.selectors.matches.field import read_field
from games.selectors.matches.rounds import own_mistakes, own_rounds, rounds_by_entrant
from games.selectors.matches.standings import read_match
from games.services import coach
from games.services.matches import ending, entering, hosting
from games.services.table import play
from tests.factories import PlayerFactory, play_round
from tests.matches import duplicate_match, game_at, stand_through, standings, table_of

FIVE_AGAINST_NINE = "2S 9H 3D TC TH TD"


def test_round_n_is_dealt_from_the_matchs_seed_and_round_n(ada, bob, audited):
    match = duplicate_match(ada, bob, rounds=3)
    stand_through(match, ada, 3)
    stand_through(match, bob, 3)
    assert Round.objects.count() == 6
    for row in Round.objects.all():
        order = shuffled(bytes.fromhex(match.server_seed), 6, f"round-{row.shoe.number}")
        assert tuple(row.cards.split()) == order[: row.end]


def test_the_chips_cover_the_costliest_round_every_time(ada, stack, audited):
    stack("8S AH 8D 9C 8H 8C 2S 2D 2H 2C 3S 3D 3H 3C")
    match = duplicate_match(ada, casino="vegas-strip", rounds=2)
    for _ in range(2):
        moves = "insure:750 split split split double double double double"
        assert play_round(table_of(match, ada), ada, moves).round.yours.net == -12_750


def test_rounds_come_before_what_was_given_up_and_insurance_counts(ada, bob, stack, audited):
    stack("TS AH TD 9C")
    match = duplicate_match(ada, bob)
    play_round(table_of(match, bob), bob, "insure:2500 stand")
    (first, given_up), second = standings(match, "name", "given_up")
    assert (first, second) == ("bob", ("ada", 0))
    assert given_up == pytest.approx(0.5 * (1 - 3 * 94 / 309))


def test_time_ends_it_and_open_hands_stand_at_a_cost(ada, stack, wait, audited):
    stack(FIVE_AGAINST_NINE)
    match = duplicate_match(ada)
    table = table_of(match, ada)
    assert play_round(table, ada).deadline is None
    wait(timedelta(hours=23, minutes=59))
    assert ending.current_match(match.pk, ada).state == "running"
    wait(timedelta(minutes=1))
    with pytest.raises(IllegalAction):
        play_round(table, ada)
    assert play.current_table(table.pk, ada).round.settled
    (row,) = ending.current_match(match.pk, ada).standings
    assert (row.rank, row.rounds, row.net, row.given_up > 0.1) == (1, 1, -5000, True)


@pytest.mark.parametrize(("rounds_by_bob", "rank"), [(0, None), (1, 1)])
def test_a_host_who_cuts_others_short_is_unranked(ada, bob, rounds_by_bob, rank, audited):
    match = duplicate_match(ada, bob, rounds=1)
    stand_through(match, ada, 1)
    stand_through(match, bob, rounds_by_bob)
    ending.finish(match.pk, ada)
    assert dict(standings(match, "name", "rank")) == {"ada": rank, "bob": 1}


def test_it_is_finished_only_once_all_is_graded(ada, stack, monkeypatch, audited):
    stack(FIVE_AGAINST_NINE)
    match = duplicate_match(ada)
    with monkeypatch.context() as broken:
        broken.setattr(coach, "grade_now", lambda rounds: None)
        stand_through(match, ada, 1)
        ending.finish(match.pk, ada)
        seen = ending.current_match(match.pk, ada)
        assert (seen.state, seen.server_seed) == ("running", None)
    ending.finish_ended_matches()
    seen = read_match(match.pk, ada)
    assert (seen.state, seen.standings[0].given_up > 0) == ("finished", True)


def test_a_long_list_is_cut_to_the_best_and_the_caller(ada, bob, monkeypatch):
    monkeypatch.setattr("games.selectors.matches.entrants.LISTED", 2)
    others = PlayerFactory.create_batch(3)
    match = duplicate_match(ada, *others, bob)
    for player in (ada, *others[:2]):
        stand_through(match, player, 1)
    seen = read_match(match.pk, bob)
    assert [each.rank for each in seen.standings] == [1, 1, 4]
    assert (seen.you.standing.name, seen.you.rivals, seen.entrants) == ("bob", 5, 5)


def test_the_start_writes_one_row_however_many_have_entered(ada, django_assert_max_num_queries):
    match = hosting.open_duplicate_match(ada, game_at())
    for player in PlayerFactory.create_batch(5):
        entering.join(match.pk, player)
    with django_assert_max_num_queries(4):
        hosting.start(match.pk, ada)


def test_afterwards_the_field_the_rounds_and_the_mistakes_are_shown(ada, bob, as_bob, stack):
    stack("2S AH 3D 9C TH TD")
    cy = PlayerFactory()
    match = duplicate_match(ada, bob, cy, rounds=1)
    play_round(table_of(match, ada), ada, "decline hit hit")
    stand_through(match, bob, 1)
    stand_through(match, cy, 1)
    for too_early in (lambda: read_field(match.pk), lambda: rounds_by_entrant(match.pk, ada)):
        with pytest.raises(Match.DoesNotExist):
            too_early()
    (mistake,) = own_mistakes(own_rounds(match.pk, bob))
    assert as_bob.get(f"/learn/mistakes/{mistake.id}/").status_code == 200
    assert [own_rounds(match.pk, each)[0].is_right for each in (ada, bob)] == [True, False]

    ending.finish(match.pk, ada)
    (deal,) = read_field(match.pk)
    most = deal.play.choices[0]
    assert (deal.cards, deal.up, deal.insurance.choices[0].share) == (("2S", "3D"), "AH", 1)
    assert (deal.play.best, most.action, most.share) == ("hit", "stand", 2 / 3)
    assert most.behind_best == mistake.cost
    entrants = rounds_by_entrant(match.pk, ada)
    rows = [(who.name, only.net, only.given_up) for who, (only,) in entrants]
    assert rows == standings(match, "name", "net", "given_up")
    with pytest.raises(Match.DoesNotExist):
        rounds_by_entrant(match.pk, bob)


@pytest.mark.parametrize(
    ("model", "change", "finding"),
    [
        (Entrant, {"net": 1}, "its net differ"),
        (Entrant, {"rounds": 2}, "its rounds"),
        (Entrant, {"parts_given_up": 1}, "gave up"),
        (Wallet, {"is_topped_up": True}, "not the match's"),
        (Shoe, {"client_seed": "round-2"}, "shoes are not the match's"),
    ],
)
def test_the_audit_finds_a_changed_result(ada, model, change, finding):
    stand_through(duplicate_match(ada), ada, 1)
    model.objects.update(**change)
    assert finding in " ".join(audit())
