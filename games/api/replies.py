"""The public views as JSON."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
)

from games import models
from games.engine.moves import Action
from games.engine.rules import BLACKJACK_PAYS, DOUBLE_ON
from games.engine.state import Outcome
from games.strategy.grades import Verdict

from .serializing import Link, ReplySerializer, one_of


def _nickname_field() -> CharField:
    return CharField(allow_null=True, help_text="Chosen by the player, and not unique.")


class Me(ReplySerializer):
    name = CharField()
    nickname = _nickname_field()
    balance = IntegerField()
    guest = BooleanField()


class NewPlayer(ReplySerializer):
    name = CharField()
    token = CharField(help_text="Send it as `Authorization: Token …`. It is not shown again.")
    balance = IntegerField()


class Rules(ReplySerializer):
    decks = IntegerField()
    penetration = FloatField()
    hit_soft_17 = BooleanField()
    blackjack_pays = one_of(BLACKJACK_PAYS)
    double_on = one_of(DOUBLE_ON)
    double_after_split = BooleanField()
    max_hands = IntegerField()
    surrender = BooleanField()
    insurance = BooleanField()
    even_money = BooleanField()
    peek = BooleanField(help_text="It has no effect without a hole card.")
    hole_card = BooleanField(help_text="If false, the dealer's second card comes after the turns.")
    resplit_aces = BooleanField(help_text="Whether split aces may be split again.")
    hit_split_aces = BooleanField(help_text="Whether split aces play like any other split hand.")


class Casino(ReplySerializer):
    slug = CharField()
    name = CharField()
    min_bet = IntegerField()
    max_bet = IntegerField(allow_null=True)
    rules = Rules(source="house_rules")


class Dealer(ReplySerializer):
    cards = ListField(
        child=CharField(allow_null=True),
        help_text="The hole card is null until turned. Without one, this is the up card alone "
        "until the dealer's turn.",
    )
    total = IntegerField(help_text="Of the cards that show.")


class Hand(ReplySerializer):
    cards = ListField(child=CharField())
    total = IntegerField()
    soft = BooleanField()
    stake = IntegerField()
    outcome = one_of(Outcome, allow_null=True)
    net = IntegerField(allow_null=True)


class Seat(ReplySerializer):
    seat = IntegerField()
    name = CharField()
    nickname = _nickname_field()
    bot = BooleanField(help_text="A program played it through this API.")
    computer = BooleanField(source="is_computer", help_text="One of the site's computer players.")
    bet = IntegerField()
    insurance = IntegerField()
    net = IntegerField(allow_null=True)
    hands = Hand(many=True)


class Turn(ReplySerializer):
    seat = IntegerField()
    hand = IntegerField(help_text="Counts from 0.")


class Grade(ReplySerializer):
    values = DictField(child=FloatField(), help_text="Expected nets, per unit of the bet.")
    best = one_of(Action)
    book = one_of(Action)
    verdict = one_of(Verdict)
    cost = FloatField(help_text="Of a mistake, per unit of the bet.")
    approximate = BooleanField(help_text="Whether the value of a split involves resplits.")


class Decision(ReplySerializer):
    seat = IntegerField()
    action = one_of(Action)
    amount = IntegerField()
    by = one_of(models.Decision.By.values)
    hinted = BooleanField()
    grade = Grade(allow_null=True)


class Record(ReplySerializer):
    rules = Rules()
    bets = ListField(child=IntegerField())
    cards = CharField()
    actions = ListField(child=CharField())
    rules_version = IntegerField(required=False, help_text="Left out for version 1.")


class Round(ReplySerializer):
    id = CharField()
    url = Link("api:round-detail")
    page = Link("round")
    casino = CharField(source="casino.slug")
    table = CharField(allow_null=True, help_text="Shown only to those who played there.")
    shoe = CharField()
    shoe_url = Link("api:shoe-detail", "shoe")
    dealt_at = DateTimeField()
    settled = BooleanField()
    turn = Turn(allow_null=True)
    dealer = Dealer()
    seats = Seat(many=True)
    actions = Decision(many=True)
    record = Record(allow_null=True, help_text="Once settled: what `blackjack replay` reads.")


class ShoeRound(ReplySerializer):
    id = CharField()
    url = Link("api:round-detail")
    cards = CharField()


class Shoe(ReplySerializer):
    id = CharField()
    page = Link("shoe")
    version = IntegerField()
    decks = IntegerField()
    commitment = CharField()
    client_seed = CharField()
    server_seed = CharField(allow_null=True, help_text="Null until the shoe is retired.")
    dealt = CharField(help_text="The cards of its settled rounds, in order.")
    table = CharField(allow_null=True, help_text="Shown only to those who played there.")
    number = IntegerField(help_text="A table's shoes count from 1.")
    follows = CharField(allow_null=True, help_text="The table's last round before this shoe.")
    seeded_by_you = BooleanField(help_text="Whether you bet in its first round.")
    rounds = ShoeRound(many=True)


class ShoeInUse(ReplySerializer):
    id = CharField()
    url = Link("api:shoe-detail")
    commitment = CharField()
    size = IntegerField()
    remaining = IntegerField()


class Sitter(ReplySerializer):
    seat = IntegerField()
    name = CharField()
    nickname = _nickname_field()
    bet = IntegerField(
        allow_null=True, help_text="Placed but not yet dealt. In a match, another's is null."
    )
    has_bet = BooleanField()
    computer = BooleanField(source="is_computer")
    host = BooleanField(source="is_host")
    net = IntegerField(help_text="Won or lost in this sitting. An hour's break begins a new one.")
    key = IntegerField(help_text="For `remove`. Whoever takes the seat next has another.")


class You(ReplySerializer):
    seat = IntegerField()
    balance = IntegerField()
    topped_up = BooleanField(help_text="Whether the house has just raised the balance to $500.")
    legal = ListField(child=one_of(["bet", *Action]))
    max_insurance = IntegerField()
    step = CharField(help_text="Send it with a command to have that carried out at most once.")


class Stack(ReplySerializer):
    seat = IntegerField()
    stack = IntegerField(help_text="As of the last settlement.")
    place = IntegerField(allow_null=True, help_text="Null in a duplicate match.")


class TableMatch(ReplySerializer):
    id = CharField()
    url = Link("api:match-detail")
    round = IntegerField(help_text="The one in play or being bet on, from 1.")
    rounds = IntegerField()
    over = BooleanField(help_text="Whether all play at this table is done.")
    stacks = Stack(many=True)


class Table(ReplySerializer):
    id = CharField()
    url = Link("api:table-detail")
    page = Link("table")
    casino = CharField(source="casino.slug")
    phase = one_of(["betting", "insurance", "playing"])
    deadline = DateTimeField(allow_null=True)
    you = You(allow_null=True)
    round = Round(allow_null=True, help_text="While betting, the last settled round.")
    min_bet = IntegerField(source="limits.min_bet")
    max_bet = IntegerField(source="limits.max_bet", allow_null=True)
    rules = Rules()
    custom = BooleanField()
    seats = IntegerField()
    players = Sitter(many=True)
    listed = BooleanField()
    entry = one_of(models.Table.Entry.values, help_text="Who may sit down.")
    closed = BooleanField()
    shoe = ShoeInUse(allow_null=True)
    next_commitment = CharField()
    match = TableMatch(allow_null=True)
    version = IntegerField(help_text="Rises with every change.")
