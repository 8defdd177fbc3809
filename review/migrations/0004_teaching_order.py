from typing import Any

from django.db import migrations, models


def follow_the_usual_order(apps: Any, schema_editor: Any) -> None:
    """Until their next run."""
    apps.get_model("review", "Case").objects.update(teaching_rank=models.F("rank"))


class Migration(migrations.Migration):
    dependencies = [
        ("matching", "0004_own_packs_and_restrictions"),
        ("review", "0003_own_packs_and_restrictions"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="case",
            name="case_by_state",
        ),
        migrations.AddField(
            model_name="case",
            name="teaching_rank",
            field=models.IntegerField(default=0, help_text="Its order by what would teach most."),
        ),
        migrations.RunPython(follow_the_usual_order, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                fields=["round", "side", "state", "record", "area", "reason", "probability", "rank", "teaching_rank"],
                name="case_by_state",
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("is_open", True)),
                fields=["round", "teaching_rank"],
                name="case_in_queue_by_teaching",
            ),
        ),
    ]
