from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CLASSIC_RULES = {
    "decks": 1,
    "penetration": 0,
    "double_on": "none",
    "max_hands": 1,
    "insurance": False,
    "peek": False,
}
COLUMNS = ("slug", "name", "felt", "min_bet", "max_bet", "rules", "tagline")
CASINOS = [
    ("classic", "Classic", "green", 0, 0, CLASSIC_RULES, "The kitchen-table game. Just you, the dealer and the score."),
    ("single-deck", "Single Deck", "blue", 1000, 100000, {"decks": 1}, "A quiet back room with 52 cards and the best odds in the house."),
    ("las-vegas", "Las Vegas", "teal", 5000, None, {}, "Neon, noise and a six-deck shoe that never sleeps."),
    ("monte-carlo", "Monte Carlo", "wine", 20000, None, {}, "Chandeliers, low voices and the sea outside the window."),
    ("dubai", "Dubai", "violet", 50000, None, {}, "The top floor. High stakes, and a long way down."),
]  # fmt: skip


def create_casinos(apps: Apps, schema_editor: BaseDatabaseSchemaEditor | None) -> None:
    casinos = apps.get_model("games", "Casino").objects
    for values in CASINOS:
        casinos.get_or_create(slug=values[0], defaults=dict(zip(COLUMNS, values, strict=True)))


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(create_casinos, migrations.RunPython.noop)]
