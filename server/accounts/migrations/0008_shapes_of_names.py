"""Every existing name stays as it is, even if it is reserved or looks like another."""

from django.db import migrations

from server.core import spellings

BATCH = 500


def fill(apps, schema_editor):
    players, last = apps.get_model("accounts", "Player").objects, ""
    while batch := list(players.filter(id__gt=last).order_by("id").only("username")[:BATCH]):
        for player in batch:
            player.written_shape, player.lower_shape = spellings.shapes(player.username)
            player.search_key = spellings.unaccented(player.username)
        players.bulk_update(batch, ["written_shape", "lower_shape", "search_key"])
        last = batch[-1].id


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_ways_back_in")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
