import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0002_own_packs_and_restrictions"),
        ("review", "0002_scorers"),
    ]

    operations = [
        migrations.AddField(
            model_name="export",
            name="for_admins",
            field=models.BooleanField(default=False, help_text="It may hold restricted values."),
        ),
        migrations.AddField(
            model_name="reconciliation",
            name="chosen_pack",
            field=models.ForeignKey(
                help_text="Empty to follow its sources.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="packs.storedpack",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="left_out",
            field=models.JSONField(
                default=dict, help_text="By side, the restricted fields that its cases are without."
            ),
        ),
    ]
