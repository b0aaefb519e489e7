import pytest

from games.engine.errors import IllegalAction, InsufficientFunds, Invalid
from games.engine.events import DealerDrew, HoleDealt, PlayerDrew
from games.engine.legality import legal_actions, objection
from games.engine.moves import Action, Move
from games.engine.play import apply
from games.engine.records import to_record
from tests.notation import CLASSIC, dollars, play


def hands(round_, seat=0):
    return [" ".join(hand.cards) for hand in round_.seats[seat].hands]


def test_the_deal_goes_round_the_seats_and_its_log_keeps_the_hole_card_secret():
    round_ = play("2S 3S 4S 5S 6S 7S", seats=2)
    assert round_.dealer == ("4S", "7S")
    assert round_.log == (
        PlayerDrew(0, 0, "2S"),
        PlayerDrew(1, 0, "3S"),
        DealerDrew("4S"),
        PlayerDrew(0, 0, "5S"),
        PlayerDrew(1, 0, "6S"),
        HoleDealt(),
    )


def test_six_to_five_is_paid_to_the_cent():
    assert play("AS 9H KD 7C", bet=51, blackjack_pays="6:5").seats[0].net == dollars(61.20)


def test_a_blackjack_beats_the_dealers_drawn_twenty_one():
    round_ = play("AS TH 6C KS TD 5D TC", "stand", seats=2)
    assert [seat.net for seat in round_.seats] == [dollars(150), dollars(-100)]


def test_a_dealer_blackjack_under_a_ten_ends_the_round_before_any_double():
    round_ = play("6S KH 5D AC")
    assert round_.settled
    assert round_.seats[0].net == dollars(-100)


def test_without_a_peek_two_blackjacks_push():
    assert play("AS AH KD KC", **CLASSIC).seats[0].hands[0].outcome == "push"


def test_the_second_split_hand_waits_for_its_card():
    assert hands(play("8S 6H 8H TC 3S 9H", "split")) == ["8S 3S", "8H"]


def test_a_further_split_puts_the_new_hand_right_after_the_current_one():
    round_ = play("8S 6H 8H TC 8D 2S 3S 4S TD", "split split stand stand stand", max_hands=4)
    assert hands(round_) == ["8S 2S", "8D 3S", "8H 4S"]


def test_split_aces_are_not_split_again():
    round_ = play("AS 7H AH TC AD AC", "split", max_hands=4)
    assert round_.settled
    assert hands(round_) == ["AS AD", "AH AC"]


@pytest.mark.parametrize(
    ("rule", "cards", "allowed"),
    [
        ("9-11", "4S 6H 5D TC", True),
        ("9-11", "3S 6H 5D TC", False),
        ("9-11", "7S 6H 5D TC", False),
        ("9-11", "AS 6H 8D TC", False),
        ("10-11", "4S 6H 5D TC", False),
        ("10-11", "6S 6H 5D TC", True),
        ("10-11", "AS 6H 9D TC", False),
        ("any", "AS 6H 9D TC", True),
    ],
)
def test_limits_on_doubling_are_about_hard_totals(rule, cards, allowed):
    assert (Action.DOUBLE in legal_actions(play(cards, double_on=rule), 0)) is allowed


@pytest.mark.parametrize(
    ("actions", "action", "reason"),
    [
        ("hit", Action.DOUBLE, "only on two cards"),
        ("hit", Action.SURRENDER, "first decision"),
        ("split", Action.SURRENDER, "unsplit"),
        ("split", Action.SPLIT, "2 hands at most"),
        ("split", Action.DOUBLE, "after a split"),
        ("", Action.INSURE, "not on offer"),
    ],
)
def test_an_unavailable_action_has_a_reason(actions, action, reason):
    assert reason in str(objection(play("4S 6H 4H TC 4D", actions, surrender=True), 0, action))


def test_surrender_may_follow_insurance():
    round_ = play("TS AH 6D 7C", "insure:2000 surrender", surrender=True)
    assert round_.seats[0].net == dollars(-70)


@pytest.mark.parametrize("stakes", [{"bet": 0}, {"bet": 100, "balance": 100}])
def test_insurance_needs_a_stake_and_money_left(stakes):
    assert play("TS AH 9D 7C", **stakes).phase == "playing"


def test_insurance_is_limited_by_the_wallet_too():
    with pytest.raises(InsufficientFunds, match=r"only \$20"):
        play("TS AH 9D 7C", "insure:2001", balance=120)


def test_insurance_takes_from_the_money_for_a_double():
    with pytest.raises(InsufficientFunds):
        play("6S AH 5D 7C TS", "insure:1 double", balance=200)


def test_seats_insure_in_any_order_and_the_record_has_them_in_seat_order():
    round_ = apply(play("TS TH AH 9D 9C KC", seats=2), 1, Move(Action.INSURE, 700))
    assert not round_.settled
    round_ = apply(round_, 0, Move(Action.DECLINE))
    assert to_record(round_)["actions"] == ["decline", "insure:700"]


def test_nobody_plays_out_of_turn():
    with pytest.raises(IllegalAction, match="not your turn"):
        apply(play("2S 3S 4S 5S 6S 7S 8S", seats=2), 1, Move(Action.HIT))


def test_bets_are_whole_dollars():
    with pytest.raises(Invalid, match="whole dollars"):
        play("TS 6H 9D 7C", bet=50.5)


def test_without_a_hole_card_the_deal_ends_with_the_last_seat():
    round_ = play("2S 3S 4S 5S 6S 7S", seats=2, hole_card=False)
    assert round_.dealer == ("4S",)
    assert round_.log[-1] == PlayerDrew(1, 0, "6S")
    assert round_.dealt == ("2S", "3S", "4S", "5S", "6S")


@pytest.mark.parametrize("peek", [True, False])
def test_without_a_hole_card_the_peek_has_no_effect(peek):
    round_ = play("6S KH 5D TC AC", "double", hole_card=False, peek=peek)
    assert round_.log[-1] == DealerDrew("AC")
    assert round_.seats[0].net == dollars(-200)


def test_without_a_hole_card_insurance_pays_even_after_a_bust():
    assert play("TS AH 6D KC QC", "insure:5000 hit", hole_card=False).seats[0].net == 0


@pytest.mark.parametrize("second_card", ["KC", "9C"])
def test_without_a_hole_card_even_money_is_even(second_card):
    round_ = play(f"AS AH KD {second_card}", "insure:5000", hole_card=False, even_money=True)
    assert round_.seats[0].net == dollars(100)


@pytest.mark.parametrize(
    ("rules", "legal"),
    [
        ({"resplit_aces": True}, "stand split"),
        ({"resplit_aces": True, "balance": 200}, "stand"),
        ({"hit_split_aces": True}, "hit stand double"),
        ({"resplit_aces": True, "hit_split_aces": True}, "hit stand double split"),
    ],
)
def test_what_a_split_ace_that_draws_an_ace_may_do(rules, legal):
    round_ = play("AS 7H AH TC AD", "split", max_hands=3, double_after_split=True, **rules)
    assert set(legal_actions(round_, 0)) == set(legal.split())


def test_the_last_split_ace_may_be_split_again_too():
    round_ = play("AS 7H AH TC 5D AD 6D AC", "split split", max_hands=3, resplit_aces=True)
    assert round_.settled
    assert hands(round_) == ["AS 5D", "AH 6D", "AD AC"]
