import factory
from django.contrib.auth.models import Permission

from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.models import Casino, Game, Player, Table, Wallet
from games.services.table import play, seating
from games.services.wallet import open_house_wallet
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
        # Uses up a key, so that no code can pass by taking a player's key for their wallet's.
        Wallet.objects.create(is_counted=False).delete()
        player.wallet = open_house_wallet(player)


class CasinoFactory(factory.django.DjangoModelFactory):
    """Finds one of the site's own by its slug, or makes another."""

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
    def _create(cls, model_class, player, casino, rules=None, limits=None, **options):
        casino = CasinoFactory(slug=casino)
        game = Game.at(casino, Rules.parse(casino.rules | (rules or {})), limits)
        return seating.open_table(player, game, **options)


def play_round(table, player, actions="", bet=None):
    """Bets and takes these actions through the services. Returns the player's view."""
    played = play.bet(table.pk, player, table.limits.min_bet if bet is None else dollars(bet))
    for action in actions.split():
        played = play.act(table.pk, player, parse_move(action))
    return played.view()


def clerk_with(*codenames):
    """A member of staff who has only these permissions."""
    clerk = PlayerFactory(is_staff=True)
    clerk.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return clerk
