import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fairplay", "0005_cases_become_matters")]

    operations = [
        migrations.RemoveConstraint("report", "one_report_a_result"),
        migrations.RemoveField("report", "case"),
        migrations.AlterField(
            "report",
            "matter",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="fairplay.matter",
            ),
        ),
        migrations.RemoveField("case", "queued_at"),
        migrations.AlterModelOptions("case", {}),
    ]
