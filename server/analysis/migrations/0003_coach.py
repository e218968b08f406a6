from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0002_jobs_of_player"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("par", "Par"),
                    ("grade", "Grade"),
                    ("review", "Review"),
                    ("outlook", "Outlook"),
                    ("coach", "Coach"),
                ],
                max_length=7,
            ),
        ),
    ]
