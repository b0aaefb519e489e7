"""The copies take the old wallets' place, and a seat or a bet no longer needs a person."""

from django.conf import settings
from django.db import migrations, models

PLAYER = settings.AUTH_USER_MODEL


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fill_wallet_keys")]

    operations = [
        migrations.DeleteModel("Wallet"),
        migrations.RenameModel("KeyedWallet", "Wallet"),
        migrations.AddConstraint(
            "wallet",
            models.CheckConstraint(condition=models.Q(balance__gte=0), name="no_overdraft"),
        ),
        migrations.AddConstraint(
            "wallet",
            models.CheckConstraint(
                condition=~models.Q(is_counted=True, player=None),
                name="a_counted_wallet_has_an_owner",
            ),
        ),
        migrations.AddConstraint(
            "wallet",
            models.UniqueConstraint(
                "player", condition=models.Q(is_counted=True), name="one_house_wallet"
            ),
        ),
        migrations.RemoveConstraint("ledgerentry", "one_opening"),
        migrations.RemoveField("ledgerentry", "player"),
        migrations.AlterField(
            "ledgerentry",
            "wallet",
            models.ForeignKey("games.wallet", models.PROTECT, related_name="entries"),
        ),
        migrations.AddConstraint(
            "ledgerentry",
            models.UniqueConstraint(
                "wallet", condition=models.Q(kind="opening"), name="one_opening"
            ),
        ),
        migrations.AlterField(
            "seat",
            "wallet",
            models.ForeignKey("games.wallet", models.PROTECT, related_name="seats"),
        ),
        migrations.AlterField(
            "seat",
            "player",
            models.ForeignKey(
                PLAYER,
                models.PROTECT,
                null=True,
                related_name="seats",
                help_text="The wallet's owner.",
            ),
        ),
        migrations.AddConstraint(
            "seat", models.UniqueConstraint("table", "wallet", name="one_seat_for_a_wallet")
        ),
        migrations.AlterField(
            "bet",
            "wallet",
            models.ForeignKey("games.wallet", models.PROTECT, related_name="bets", db_index=False),
        ),
        migrations.AlterField(
            "bet",
            "player",
            models.ForeignKey(
                PLAYER,
                models.PROTECT,
                null=True,
                related_name="bets",
                db_index=False,
                help_text="Whose history and totals it is in. Empty if its wallet is not counted.",
            ),
        ),
        migrations.AddIndex("bet", models.Index(fields=["wallet", "net"], name="bet_by_wallet")),
        migrations.AlterField(
            "hand",
            "player",
            models.ForeignKey(
                PLAYER,
                models.DO_NOTHING,
                null=True,
                related_name="+",
                db_index=False,
                db_constraint=False,
            ),
        ),
    ]
