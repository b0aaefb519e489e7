"""Copies each wallet, and points its player's seats, bets and ledger entries at the copy."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

BATCH = 2000


def copy_wallets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    KeyedWallet = apps.get_model("games", "KeyedWallet")
    old_wallets = apps.get_model("games", "Wallet").objects.using(database).order_by("pk")
    copies = [KeyedWallet(player_id=old.pk, balance=old.balance) for old in old_wallets]
    KeyedWallet.objects.using(database).bulk_create(copies, BATCH)
    own_wallet = KeyedWallet.objects.filter(player=OuterRef("player")).values("pk")
    for name in ("Seat", "Bet", "LedgerEntry"):
        apps.get_model("games", name).objects.using(database).update(wallet=Subquery(own_wallet))


class Migration(migrations.Migration):
    dependencies = [("games", "0012_wallet_keys")]

    operations = [migrations.RunPython(copy_wallets)]
