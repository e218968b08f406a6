from django.db import migrations
from django.db.models import Exists, OuterRef


def mark_looks(apps, schema_editor):
    game, move = (apps.get_model("games", name) for name in ("Game", "StoredMove"))
    dealt = move.objects.filter(game=OuterRef("game"), index=OuterRef("previous"), text="D")
    looks = move.objects.filter(Exists(dealt), game=OuterRef("id"), text="U")
    game.objects.filter(Exists(looks), undo_count__gt=0).update(looked_ahead=True)
    schema_editor.connection.check_constraints()  # or PostgreSQL refuses to alter the tables later


class Migration(migrations.Migration):
    dependencies = [("games", "0008_looking_ahead")]

    operations = [migrations.RunPython(mark_looks)]
