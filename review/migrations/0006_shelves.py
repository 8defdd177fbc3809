from typing import Any

from django.db import migrations, models


def shelve(apps: Any, schema_editor: Any) -> None:
    apps.get_model("review", "Case").objects.update(shelf=models.F("record_id") / 10_000)


class Migration(migrations.Migration):
    dependencies = [("review", "0005_counts_of_areas")]

    operations = [
        migrations.RemoveIndex(model_name="case", name="case_by_point_and_words"),
        migrations.RemoveIndex(model_name="case", name="case_in_queue"),
        migrations.AddField(
            model_name="case",
            name="shelf",
            field=models.BigIntegerField(default=0, help_text="Its record's id, divided by SHELF."),
        ),
        migrations.RunPython(shelve, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                fields=["round", "shelf", "latitude", "longitude", "words"], name="case_by_point_and_words"
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("is_open", True)),
                fields=["round", "rank", "area", "reason", "probability", "is_open"],
                name="case_in_queue",
            ),
        ),
        # Django 6.1 words the condition anew, and SQLite uses a partial index only for its very words.
        migrations.RemoveIndex(model_name="entity", name="entity_with_conflict"),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(condition=models.Q(("has_conflict", True)), fields=["id"], name="entity_with_conflict"),
        ),
    ]
