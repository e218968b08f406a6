from typing import Any

from django.db import migrations
from django.db.models import F, Q


def make_matters(apps: Any, schema_editor: Any) -> None:
    Case, Matter, Report = (
        apps.get_model("fairplay", name) for name in ("Case", "Matter", "Report")
    )
    reported = Q(game__in=Report.objects.values("case"))
    cases = Case.objects.filter(Q(queued_at__isnull=False) | reported | ~Q(signs=[]) | ~Q(flags=[]))
    matters = [
        Matter(id=id, kind="result", case_id=id, queued_at=queued_at)
        for id, queued_at in cases.values_list("game", "queued_at")
    ]
    Matter.objects.bulk_create(matters, batch_size=500)
    Report.objects.update(matter=F("case"))


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0004_matters")]

    operations = [migrations.RunPython(make_matters, migrations.RunPython.noop)]
