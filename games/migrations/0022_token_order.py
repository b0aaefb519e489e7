from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_matches"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="token",
            options={"ordering": ["made_at", "pk"]},
        ),
    ]
