from django.db import migrations
from django.db.models import Count, F, Q, Sum


def count_storage(apps, schema_editor):
    game, storage = (apps.get_model("games", name) for name in ("Game", "Storage"))
    counts = game.objects.values_list("player").annotate(
        played=Sum((F("move_count") + 99) / 100),
        unplayed=Count("id", filter=Q(contest=None, move_count=0)),
    )
    storage.objects.bulk_create(
        (
            storage(player_id=player, blocks=played + unplayed)
            for player, played, unplayed in counts
        ),
        batch_size=200,
    )
    schema_editor.connection.check_constraints()  # or PostgreSQL refuses to alter the tables later


class Migration(migrations.Migration):
    dependencies = [("games", "0010_storage_and_uptime")]

    operations = [migrations.RunPython(count_storage)]
