from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournament", "0012_sponsors_logos"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("settled_at", None)), fields=["status"], name="unsettled_games"
            ),
        ),
    ]
