import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE
KINDS = [("result", "Result"), ("player", "Player"), ("club", "Club"), ("tournament", "Tournament")]


class Migration(migrations.Migration):
    dependencies = [
        ("fairplay", "0003_rulings_and_traces"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Matter",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("kind", models.CharField(choices=KINDS, max_length=10)),
                ("name", models.TextField(blank=True)),
                ("queued_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "case",
                    models.OneToOneField(
                        null=True, on_delete=CASCADE, related_name="matter", to="fairplay.case"
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        null=True, on_delete=CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={"verbose_name": "matter to review", "verbose_name_plural": "review queue"},
        ),
        migrations.AddField(
            "report",
            "matter",
            models.ForeignKey(
                null=True, on_delete=CASCADE, related_name="reports", to="fairplay.matter"
            ),
        ),
        migrations.AddField("report", "name", models.TextField(blank=True, default="")),
    ]
