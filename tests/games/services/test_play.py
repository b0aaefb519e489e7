from unittest.mock import patch

import pytest

from games.engine.errors import IllegalAction, InsufficientFunds, Invalid
from games.engine.moves import Action, Move
from games.engine.records import replay, to_result
from games.engine.shuffle import commitment
from games.models import Casino, Decision, Hand, LedgerEntry, Round, Shoe
from games.selectors.public.table import read_table
from games.services.errors import Forbidden, Stale
from games.services.table import play, seating
from scoreboard.score import read_score
from tests.factories import TableFactory, play_round
from tests.notation import cases, dollars

HIT = Move(Action.HIT)
SOLO_CASES = [
    c for c in cases("rounds.jsonl") if len(c["bets"]) == 1 and "error" not in c["expect"]
]


@pytest.mark.parametrize("case", SOLO_CASES, ids=lambda case: case["name"])
def test_a_reference_round_is_stored_and_paid(ada, stack, case):
    stack(case["cards"])
    casino = "las-vegas" if case["bets"][0] else "classic"
    table = TableFactory(player=ada, casino=casino, rules=case["rules"])
    view = play_round(table, ada, " ".join(case["actions"]), bet=case["bets"][0] / 100)
    expected = case["expect"]["seats"][0]
    assert list(Hand.objects.values("cards", "total", "outcome")) == expected["hands"]
    assert view.you.balance == dollars(5000) + expected["net"]
    assert to_result(replay(view.round.record)) == case["expect"]
    assert view == read_table(table.pk, ada)


def test_each_hand_of_a_split_is_counted_once(ada, table, stack):
    stack("8S 9H 8H TC 6S KH AD")
    play_round(table, ada, "split hit stand")
    assert read_score(ada) == {"player": 0, "dealer": 1, "push": 1}


def test_a_step_is_carried_out_once(ada, table, stack):
    stack("2S 9H 3H TC 2D 2C")
    step = play_round(table, ada).you.step
    play.act(table.pk, ada, HIT, step=step)
    with pytest.raises(Stale):
        play.act(table.pk, ada, HIT, step=step)
    assert Decision.objects.count() == 1


def test_a_bet_that_settles_at_once_is_not_placed_again(ada, table, stack):
    stack("AS 9H KD 7C")
    step = read_table(table.pk, ada).you.step
    play.bet(table.pk, ada, dollars(50), step=step)
    with pytest.raises(Stale):
        play.bet(table.pk, ada, dollars(50), step=step)


def test_nobody_plays_another_players_hand(ada, bob, table, stack):
    stack("2S 9H 3H TC")
    play_round(table, ada)
    with pytest.raises(Forbidden):
        play.act(table.pk, bob, HIT)


def test_commands_out_of_phase_are_refused(ada, table, stack):
    stack("2S 9H 3H TC")
    with pytest.raises(IllegalAction, match="No round"):
        play.act(table.pk, ada, HIT)
    play_round(table, ada)
    with pytest.raises(IllegalAction, match="round is over"):
        play_round(table, ada)


@pytest.mark.parametrize(
    ("casino", "bet", "refusal", "cause"),
    [
        ("las-vegas", -50, Invalid, "negative"),
        ("las-vegas", 50.5, Invalid, "whole dollars"),
        ("las-vegas", 49, Invalid, r"minimum bet here is \$50"),
        ("las-vegas", 5001, InsufficientFunds, r"balance of \$5,000"),
        ("single-deck", 1001, Invalid, r"maximum bet here is \$1,000"),
        ("classic", 1, Invalid, "without stakes"),
    ],
)
def test_a_bad_bet_is_refused_with_the_reason(ada, casino, bet, refusal, cause):
    with pytest.raises(refusal, match=cause):
        play_round(TableFactory(player=ada, casino=casino), ada, bet=bet)


def test_a_move_that_fails_halfway_leaves_nothing(ada, table, stack):
    stack("6S 6H 5D TC TS TH")
    before = play_round(table, ada)
    with patch("games.services.table.rounds._settle", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        play.act(table.pk, ada, Move(Action.DOUBLE))
    assert read_table(table.pk, ada) == before
    assert not LedgerEntry.objects.filter(kind="double").exists()


def test_a_player_with_no_money_left_is_not_asked_to_insure(ada, table, stack):
    stack("TS AH 9D 7C")
    view = play_round(table, ada, "stand", bet=5000)
    assert view.round.record["actions"] == ["decline", "stand"]
    assert [action.by for action in view.round.actions] == ["table", "player"]


def test_a_shoe_is_the_one_committed_to_before_the_bet(ada, classic):
    promised = read_table(classic.pk, ada).next_commitment
    view = play.bet(classic.pk, ada, 0, client_seed="lucky").view()
    shoe = Shoe.objects.get()
    assert commitment(bytes.fromhex(shoe.server_seed)) == promised != view.next_commitment
    assert shoe.client_seed == "lucky"
    assert Round.objects.get().cards == " ".join(shoe.order()[:4])


def test_rounds_share_a_shoe_until_it_is_due(ada, stack):
    stack("AS 9H KD 7C " * 13)
    table = TableFactory(player=ada, casino="single-deck", rules={"penetration": 0.2})
    for _ in range(4):
        play_round(table, ada)
    assert [row.start for row in Round.objects.order_by("dealt_at")] == [0, 4, 8, 0]
    assert [bool(s.shown_seed) for s in Shoe.objects.order_by("shuffled_at")] == [True, False]


def test_a_round_keeps_its_rules_and_the_next_takes_the_new_ones(ada, table, stack):
    stack("TS 6H 7D AC 4S", "TS 6H 7D AC 4S")
    play_round(table, ada)
    Casino.objects.filter(slug="las-vegas").update(rules={"hit_soft_17": True, "decks": 2})
    assert play.act(table.pk, ada, Move(Action.STAND)).view().round.dealer.total == 17
    view = play_round(table, ada, "stand")
    assert (view.round.dealer.total, view.shoe.size) == (21, 104)


def test_a_player_returns_to_their_own_solo_table(ada, bob, table):
    assert seating.solo_table(ada, table.game) == table
    assert seating.solo_table(bob, table.game) != table
