from collections import Counter, defaultdict
from typing import Any

from django.db import migrations, models


def move_the_counts(apps: Any, schema_editor: Any) -> None:
    """From the tallies of the narrowest areas into every area."""
    Area, Assignment, Tally = (apps.get_model("review", name) for name in ("Area", "Assignment", "Tally"))
    for round, reconciliation in Area.objects.values_list("round", "round__reconciliation").distinct():
        tallies = Tally.objects.filter(round=round, chart="area")
        own: dict[int, Counter[str]] = defaultdict(Counter)
        for bucket, mark, count in tallies.values_list("bucket", "mark", "count"):
            own[int(bucket)][mark] = count
        assigned = set(Assignment.objects.filter(reconciliation=reconciliation).values_list("path", flat=True))
        areas = list(Area.objects.filter(round=round).order_by("number"))
        trail: list[int] = []
        for area in areas:
            area.wider = trail[: area.depth]
            trail = [*area.wider, area.number]
            area.counts = sum((own[number] for number in range(area.number, area.last + 1)), Counter())
            area.is_assigned = area.side == "left" and area.path.casefold() in assigned
        Area.objects.bulk_update(areas, ["wider", "counts", "is_assigned"], batch_size=500)
        tallies.delete()


class Migration(migrations.Migration):
    dependencies = [("review", "0004_teaching_order")]

    operations = [
        migrations.AddField(
            model_name="area",
            name="wider",
            field=models.JSONField(default=list, help_text="The numbers of the areas around it."),
        ),
        migrations.AddField(
            model_name="area",
            name="counts",
            field=models.JSONField(default=dict, help_text="Of all the cases within it, by a Tally's marks."),
        ),
        migrations.AddField(
            model_name="area",
            name="is_assigned",
            field=models.BooleanField(db_default=False, help_text="That Assignment is its own."),
        ),
        migrations.AddIndex(
            model_name="area",
            index=models.Index(fields=["round", "depth", "number"], name="area_by_depth"),
        ),
        migrations.AddIndex(
            model_name="area",
            index=models.Index(fields=["round", "assignee", "number"], name="area_by_assignee"),
        ),
        migrations.RunPython(move_the_counts),
    ]
