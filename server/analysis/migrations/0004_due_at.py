import django.utils.timezone
from django.db import migrations, models
from django.db.models import F


def make_due(apps, schema_editor):
    jobs = apps.get_model("analysis", "Job").objects
    jobs.filter(finished_at=None, due_at=None).update(due_at=F("created_at"))
    jobs.filter(finished_at__isnull=False).update(due_at=None)
    schema_editor.connection.check_constraints()  # or PostgreSQL refuses to alter the tables later


class Migration(migrations.Migration):
    dependencies = [("analysis", "0003_coach")]

    operations = [
        migrations.RenameField("job", "leased_until", "due_at"),
        migrations.AlterField(
            "job", "due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)
        ),
        migrations.RunPython(make_due),
    ]
