from django.db import migrations, models


def rename(apps, schema_editor):
    apps.get_model("accounts", "FollowUp").objects.filter(kind="standing").update(kind="update")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_retired_names_and_ban_reasons")]

    operations = [
        migrations.AlterField(
            "followup",
            "kind",
            models.CharField(
                choices=[("update", "Update"), ("deletion", "Deletion")], max_length=8
            ),
        ),
        migrations.RunPython(rename),
    ]
