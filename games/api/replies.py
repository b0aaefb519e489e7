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

from games.engine.moves import Action
from games.engine.rules import BLACKJACK_ODDS, DOUBLE_ON
from games.engine.state import Outcome
from games.models import Action as ActionRow
from games.strategy.grades import Verdict

from .shapes import Link, Shape, one_of


class Me(Shape):
    name = CharField()
    balance = IntegerField()
    guest = BooleanField()


class NewPlayer(Shape):
    name = CharField()
    token = CharField(help_text="Send it as `Authorization: Token …`. It is not shown again.")
    balance = IntegerField()


class Rules(Shape):
    decks = IntegerField()
    penetration = FloatField()
    hit_soft_17 = BooleanField()
    blackjack_pays = one_of(BLACKJACK_ODDS)
    double_on = one_of(DOUBLE_ON)
    double_after_split = BooleanField()
    max_hands = IntegerField()
    surrender = BooleanField()
    insurance = BooleanField()
    even_money = BooleanField()
    peek = BooleanField()


class Casino(Shape):
    slug = CharField()
    name = CharField()
    min_bet = IntegerField()
    max_bet = IntegerField(allow_null=True)
    rules = Rules(source="house_rules")


class Dealer(Shape):
    cards = ListField(
        child=CharField(allow_null=True), help_text="The hole card is null until turned."
    )
    total = IntegerField(help_text="Of the cards that show.")


class Hand(Shape):
    cards = ListField(child=CharField())
    total = IntegerField()
    soft = BooleanField()
    stake = IntegerField()
    outcome = one_of(Outcome, allow_null=True)
    net = IntegerField(allow_null=True)


class Seat(Shape):
    seat = IntegerField()
    name = CharField()
    bot = BooleanField()
    bet = IntegerField()
    insurance = IntegerField()
    net = IntegerField(allow_null=True)
    hands = Hand(many=True)


class Turn(Shape):
    seat = IntegerField()
    hand = IntegerField(help_text="Counts from 0.")


class Grade(Shape):
    values = DictField(child=FloatField(), help_text="Expected nets, per unit of the bet.")
    best = one_of(Action)
    book = one_of(Action)
    verdict = one_of(Verdict)
    cost = FloatField(help_text="Of a mistake, per unit of the bet.")
    approximate = BooleanField(help_text="Whether the value of a split involves resplits.")


class Decision(Shape):
    seat = IntegerField()
    action = one_of(Action)
    amount = IntegerField()
    by = one_of(ActionRow.By.values)
    hinted = BooleanField()
    grade = Grade(allow_null=True)


class Record(Shape):
    rules = Rules()
    bets = ListField(child=IntegerField())
    cards = CharField()
    actions = ListField(child=CharField())


class Round(Shape):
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


class ShoeRound(Shape):
    id = CharField()
    url = Link("api:round-detail")
    cards = CharField()


class Shoe(Shape):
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


class ShoeInUse(Shape):
    id = CharField()
    url = Link("api:shoe-detail")
    commitment = CharField()
    size = IntegerField()
    remaining = IntegerField()


class Sitter(Shape):
    seat = IntegerField()
    name = CharField()
    bet = IntegerField(allow_null=True, help_text="A bet that is placed but not yet dealt.")


class You(Shape):
    seat = IntegerField()
    balance = IntegerField()
    topped_up = BooleanField(help_text="Whether the house has just raised the balance to $500.")
    legal = ListField(child=one_of(["bet", *Action]))
    max_insurance = IntegerField()
    step = CharField(help_text="Send it with a command to have that carried out at most once.")


class Table(Shape):
    id = CharField()
    url = Link("api:table-detail")
    page = Link("table")
    casino = CharField(source="casino.slug")
    phase = one_of(["betting", "insurance", "playing"])
    deadline = DateTimeField(allow_null=True)
    you = You(allow_null=True)
    round = Round(allow_null=True, help_text="While betting, the last settled round.")
    min_bet = IntegerField(source="casino.min_bet")
    max_bet = IntegerField(source="casino.max_bet", allow_null=True)
    rules = Rules()
    custom = BooleanField()
    seats = IntegerField()
    players = Sitter(many=True)
    listed = BooleanField()
    closed = BooleanField()
    shoe = ShoeInUse(allow_null=True)
    next_commitment = CharField()
    version = IntegerField(help_text="Rises with every change.")
