from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CASINOS = {
    "vegas-strip": {
        "name": "Vegas Strip",
        "tagline": "The six-deck game of the big resorts, where blackjack still pays 3 to 2.",
        "felt": "teal",
        "min_bet": 1500,
        "max_bet": 200000,
        "rules": {
            "hit_soft_17": True,
            "double_after_split": True,
            "max_hands": 4,
            "surrender": True,
            "resplit_aces": True,
        },
    },
    "strip-6-5": {
        "name": "Strip 6:5",
        "tagline": "The cheap seats by the door. The short payout costs more than they save.",
        "felt": "wine",
        "min_bet": 500,
        "max_bet": 100000,
        "rules": {
            "decks": 8,
            "blackjack_pays": "6:5",
            "hit_soft_17": True,
            "double_after_split": True,
            "max_hands": 4,
        },
    },
    "double-deck": {
        "name": "Double Deck",
        "tagline": "Two decks and frequent shuffles: the game that counters look for.",
        "felt": "blue",
        "min_bet": 1000,
        "max_bet": 100000,
        "rules": {"decks": 2, "penetration": 0.65, "hit_soft_17": True, "double_after_split": True},
    },
    "atlantic-city": {
        "name": "Atlantic City",
        "tagline": "Eight decks by the boardwalk, and a dealer who stands on every 17.",
        "felt": "green",
        "min_bet": 1500,
        "max_bet": 200000,
        "rules": {"decks": 8, "double_after_split": True, "max_hands": 4, "surrender": True},
    },
    "european": {
        "name": "European",
        "tagline": "No hole card, so a dealer’s blackjack takes your doubles and splits too.",
        "felt": "violet",
        "min_bet": 1000,
        "max_bet": 100000,
        "rules": {"hole_card": False, "double_on": "9-11", "double_after_split": True},
    },
}


def create_casinos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An operator's casino of the same slug is left as it is."""
    casinos = apps.get_model("games", "Casino").objects.using(schema_editor.connection.alias)
    for slug, columns in CASINOS.items():
        casinos.get_or_create(slug=slug, defaults={**columns, "is_real_world": True})


class Migration(migrations.Migration):
    dependencies = [("games", "0016_my_game_and_table_limits")]

    operations = [migrations.RunPython(create_casinos, migrations.RunPython.noop)]
