import pytest

from games.models import Bet, Player, Seat, Wallet
from games.selectors.public.labels import labels_at
from games.selectors.public.table import read_table
from games.services.nicknames import set_nickname
from games.services.table import play, seating
from tests.factories import TableFactory


def guest(nickname=""):
    return Player(username="Guest-7KQ2M9X", is_guest=True, nickname=nickname)


def seats_of(players):
    """None stands for a computer."""
    wallets = [Wallet(pk=number, player=each) for number, each in enumerate(players, 1)]
    return [Seat(number=wallet.pk, wallet=wallet) for wallet in wallets]


@pytest.mark.parametrize(
    ("players", "labels"),
    [
        ([guest("Sam"), guest(), guest("Sam")], ["Sam", "Guest 2", "Sam (3)"]),
        ([guest("Sam"), guest("S\u0430rn"), guest("Pam")], ["Sam", "S\u0430rn (2)", "Pam"]),
        ([guest("Sam"), Player(username="sam")], ["Sam (1)", "sam"]),
        ([guest("🐱"), guest("🐶"), guest("🐱")], ["🐱", "🐶", "🐱 (3)"]),
        ([Player(username="ada"), None, None], ["ada", "Computer", "Computer (3)"]),
        ([Player(username="Computer"), None], ["Computer (1)", "Computer"]),
        ([guest("Sam (3)"), guest("Sam"), guest("Sam")], ["Sam (3) (1)", "Sam", "Sam (3)"]),
        ([guest("Guest 2"), guest()], ["Guest 2 (1)", "Guest 2"]),
    ],
)
def test_names_that_look_alike_are_told_apart(players, labels):
    found = labels_at(seats_of(players), [])
    assert [found[number] for number in sorted(found)] == labels


def test_a_newcomer_is_told_from_the_leaver_whose_cards_lie_at_their_seat():
    leaver = Bet(seat=1, wallet=Wallet(pk=9, player=guest()))
    assert labels_at(seats_of([guest()]), [leaver]) == {1: "Guest 1", 9: "Guest 1 (left)"}


def test_a_player_has_one_label_in_the_seats_and_in_the_round(ada, bob, stack):
    stack("TS TH 9D KS KH 8C")
    table = TableFactory(player=bob, seats=3).pk
    seating.join(table, ada)
    seating.leave(table, bob)
    play.bet(table, ada, 5000)
    seating.join(table, bob)
    set_nickname(ada, "Sam")
    set_nickname(bob, "Sam")
    view = read_table(table, None)
    assert [each.label for each in view.players] == ["Sam", "Sam (2)"]
    assert [(each.name, each.label) for each in view.round.seats] == [("ada", "Sam (2)")]
