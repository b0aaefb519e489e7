import factory

from games.engine.moves import parse_move
from games.models import Casino, Player, Table
from games.services import play, seating
from games.services.wallet import open_wallet
from tests.notation import dollars

PASSWORD = "tea & biscuits 7"


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"player{n}")
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def wallet(player, create, extracted):
        open_wallet(player)


class CasinoFactory(factory.django.DjangoModelFactory):
    """Finds one of the five by its slug, or makes another."""

    class Meta:
        model = Casino
        django_get_or_create = ["slug"]

    slug = factory.Sequence(lambda n: f"casino-{n}")
    name = factory.LazyAttribute(lambda casino: casino.slug.title())
    min_bet = dollars(1)


class TableFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Table

    player = factory.SubFactory(PlayerFactory)
    casino = "las-vegas"

    @classmethod
    def _create(cls, model_class, player, casino, **options):
        return seating.open_table(player, CasinoFactory(slug=casino), **options)


def play_round(table, player, actions="", bet=None):
    """Bets and takes these actions through the services. Returns the player's view."""
    played = play.bet(table.pk, player, table.casino.min_bet if bet is None else dollars(bet))
    for action in actions.split():
        played = play.act(table.pk, player, parse_move(action))
    return played.view()
