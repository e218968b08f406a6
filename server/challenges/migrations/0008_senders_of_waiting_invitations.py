from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def name_senders(apps: Any, schema_editor: Any) -> None:
    """So that a block reaches the invitations that are waiting already."""
    seats = apps.get_model("challenges", "Seat").objects
    hosts = seats.filter(challenge=OuterRef("challenge"), answer="taken").order_by("id")
    seats.filter(answer="invited").update(sender=Subquery(hosts.values("player")[:1]))


class Migration(migrations.Migration):
    dependencies = [("challenges", "0007_blocks_and_senders")]

    operations = [migrations.RunPython(name_senders, migrations.RunPython.noop)]
