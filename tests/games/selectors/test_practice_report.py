"""Grading a practice shoe. One seat plays, so cards go: player, dealer, player, hole card."""

import pytest

from games.display.practice.lost_count import shown_stretches
from games.models import LedgerEntry
from games.selectors.coach.books import book_for
from games.selectors.practice.marks import Mark
from games.services import wallet
from games.strategy.practice.slips import Slip, slip_that_explains
from tests.notation import dollars
from tests.practice import Counter

# The player stays, and the dealer draws the rest. It adds 8 to the count.
LOW_ROUND = "2S 2H 3S 3H 4C 4D 2C 2D "
NEUTRAL_ROUND = "9S 9H 8S 8H "


@pytest.fixture
def counter(ada):
    return Counter(ada)


def marks(graded):
    return [each.mark for each in graded]


@pytest.mark.parametrize(
    ("tag", "error", "slip"),
    [
        (1, -1, Slip.MISSED),
        (-1, -1, Slip.TWICE),
        (-1, 2, Slip.WRONG_SIGN),
        (0.5, -0.5, Slip.MISSED),
        (1, 2, None),
        (0, 1, None),
    ],
)
def test_a_slip_explains_only_its_own_error(tag, error, slip):
    assert slip_that_explains(tag, error) is slip


def test_a_lost_count_is_one_wrong_answer_and_marks_only_its_own_stretch(ada, stack):
    stack(LOW_ROUND + "9S 9H 5S TH " + NEUTRAL_ROUND)
    counter = Counter(ada, asks_every=1)
    for off_by in (0, 1, 0):
        counter.play()
        counter.answer(off_by)
    report = counter.finish()
    assert report.scores["count"] == (2, 3)
    shown = shown_stretches(report.stretches)
    cards = [card for each in shown for round_ in each.rounds for card in round_.cards]
    assert {card.code: card.slip for card in cards if card.slip} == {
        "5S": "twice?",
        "TH": "missed?",
    }
    assert [card.so_far for card in shown[1].rounds[0].cards] == ["+8", "+8", "+9", "+8"]
    assert "a −1 missed, or a +1 counted twice" in shown[1].explanation


def test_among_many_suspects_the_dealers_last_cards_stand_out(counter, stack):
    stack(LOW_ROUND)
    counter.play()
    (shown,) = shown_stretches(counter.finish(off_by=-1).stretches)
    cards = shown.rounds[0].cards
    assert {card.slip for card in cards} == {"missed?"}
    assert [card.code for card in cards if card.is_likely] == ["3H", "4C", "4D", "2C", "2D"]


def test_no_card_is_blamed_for_what_none_explains(counter, stack):
    stack(LOW_ROUND)
    counter.play()
    (shown,) = shown_stretches(counter.finish(off_by=5).stretches)
    assert shown.explanation.startswith("You were 5 too high. No one card")


def test_a_bet_is_graded_by_the_true_count_before_its_deal(counter, stack):
    stack(LOW_ROUND * 2 + NEUTRAL_ROUND * 3)
    for bet in (50, 100, 200, 400, 50):  # The true counts are 0, 1.4, 2.8, 2.85 and 2.9.
        counter.play(bet=bet)
    report = counter.finish()
    assert [bet.wanted for bet in report.bets] == [*map(dollars, (50, 100, 200, 200, 200))]
    assert marks(report.bets) == [Mark.EXACT] * 3 + [Mark.CLOSE, Mark.WRONG]
    assert report.scores["bets"] == (4, 5)


@pytest.mark.parametrize(("off_by", "mark"), [(0, Mark.WRONG), (-4, Mark.OWN_COUNT)])
def test_a_lost_count_is_not_held_against_the_bets_too(counter, stack, off_by, mark):
    stack(LOW_ROUND + NEUTRAL_ROUND)
    counter.play()
    counter.play()
    assert marks(counter.finish(off_by).bets) == [Mark.EXACT, mark]


def test_a_bet_that_the_wallet_could_not_cover_is_excused(counter, ada, stack):
    stack(LOW_ROUND + NEUTRAL_ROUND)
    counter.play()
    ada.wallet.refresh_from_db()
    amount = dollars(70) - ada.wallet.balance
    kind = LedgerEntry.Kind.ADJUSTMENT
    wallet.post(LedgerEntry(wallet=ada.wallet, kind=kind, amount=amount, reason="A bad night"))
    counter.play()
    assert marks(counter.finish().bets) == [Mark.EXACT, Mark.ALL_IN]


@pytest.mark.parametrize(("action", "mark"), [("stand", Mark.EXACT), ("hit", Mark.WRONG)])
def test_sixteen_against_a_ten_stays_in_a_rich_shoe(counter, stack, action, mark):
    stack(LOW_ROUND + "TS TH 6S 9H KC " + "TD 7H KD KH")
    counter.play()
    counter.play(action)
    counter.play()  # No count changes the play of 20, so it is not graded.
    (play,) = counter.finish().plays
    assert (play.cards, play.wanted, play.mark) == (("TS", "6S"), "stand", mark)


@pytest.mark.parametrize(("answer", "mark"), [("insure:2500", Mark.EXACT), ("decline", Mark.WRONG)])
def test_insurance_is_an_index_play(counter, stack, answer, mark):
    stack(LOW_ROUND * 3 + "TS AH 9S 9H")
    for actions in ("", "", "", answer):
        counter.play(actions)
    (play,) = counter.finish().plays
    assert (play.turn.true_count, play.wanted, play.mark) == (3, "insure", mark)


def test_the_spread_earns_the_extra_stake_times_the_edge_whatever_the_luck(ada, stack):
    def earnings(last_round):
        stack(LOW_ROUND * 3 + last_round)
        counter = Counter(ada)
        for bet in (50, 50, 50, 450):
            counter.play(bet=bet)
        report = counter.finish()
        assert report.bets[0].edge == pytest.approx(book_for(report.rules).edge)
        return report.earnings

    won = earnings("TS 9H TD 9C")
    lost = earnings("TS TH 9D TC")
    # By hand: twelve 2s, six 3s and six 4s are gone, which is worth about 1.9% to a −0.58% game.
    assert won.spread == lost.spread == pytest.approx(dollars(400) * 0.0132, rel=0.03)
    assert won.result - lost.result == dollars(900)
    assert won.luck - lost.luck == pytest.approx(dollars(900), abs=1)
