from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0002_scorers"),
    ]

    operations = [
        migrations.AddField(
            model_name="source",
            name="restricted",
            field=models.JSONField(default=list, help_text="The headers that an admin marked, in any of its lists."),
        ),
    ]
