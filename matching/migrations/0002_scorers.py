import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scorer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="run",
            name="scorer",
            field=models.ForeignKey(
                help_text="Empty for the unlabelled weights.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="matching.scorer",
            ),
        ),
    ]
