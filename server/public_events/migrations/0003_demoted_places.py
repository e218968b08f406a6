from django.db import migrations


def add_demoted(apps, schema_editor):
    for event in apps.get_model("public_events", "PublicEvent").objects.iterator():
        if event.podium:
            demoted = False if event.kind == "daily.closed" else None
            event.podium = [place | {"demoted": demoted} for place in event.podium]
            event.save(update_fields=["podium"])


class Migration(migrations.Migration):
    dependencies = [("public_events", "0002_corrections")]

    operations = [migrations.RunPython(add_demoted)]
