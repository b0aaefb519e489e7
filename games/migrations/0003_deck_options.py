from typing import Any

from django.db import migrations, models

IN_ORDER = " ".join([rank + suit for suit in "SHDC" for rank in "A23456789TJQK"] * 20)


def mark_unshuffled_decks(apps: Any, schema_editor: Any) -> None:
    """A deck that was never shuffled holds the end of the ordered cards. An empty one cannot tell."""
    decks = apps.get_model("games", "Deck").objects.exclude(undrawn="")
    decks = decks.alias(in_order=models.Value(IN_ORDER, models.TextField()))
    decks.filter(in_order__endswith=models.F("undrawn")).update(shuffled=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_casinos")]

    operations = [
        migrations.AddField(
            model_name="deck",
            name="chosen",
            field=models.TextField(
                blank=True, help_text="A partial deck's cards, between spaces. Empty for all 52."
            ),
        ),
        migrations.AddField(
            model_name="deck",
            name="jokers_enabled",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="deck",
            name="shuffled",
            field=models.BooleanField(default=True),
        ),
        migrations.RunPython(mark_unshuffled_decks, migrations.RunPython.noop),
    ]
