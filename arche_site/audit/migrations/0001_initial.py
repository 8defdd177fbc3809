import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "person",
                    models.CharField(blank=True, help_text="Empty for a stranger or a command.", max_length=150),
                ),
                (
                    "address",
                    models.TextField(blank=True, help_text="Where the request came from. Empty for a command."),
                ),
                ("action", models.CharField(max_length=60)),
                ("detail", models.TextField(blank=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["action", "id"], name="event_by_action"),
                    models.Index(fields=["person", "id"], name="event_by_person"),
                ],
            },
        ),
    ]
