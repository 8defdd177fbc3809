import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0002_scorers"),
        ("review", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="reconciliation",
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
