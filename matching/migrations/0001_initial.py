import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("packs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="RecordList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("progress", models.FloatField(default=0, help_text="The share of the stage that is done.")),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("heartbeat", models.DateTimeField(default=django.utils.timezone.now)),
                ("failure", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("filename", models.CharField(max_length=255)),
                ("read_options", models.JSONField(default=dict)),
                ("mapping", models.JSONField(help_text="The column that gives the id and each of the pack's fields.")),
                (
                    "columns",
                    models.JSONField(
                        default=list, help_text="The file's headers, in the order of each record's cells."
                    ),
                ),
                ("fields", models.JSONField(default=list, help_text="The pack's fields that the records have.")),
                (
                    "digest",
                    models.CharField(blank=True, help_text="Of the records, whatever their order.", max_length=64),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                (
                    "carried_over",
                    models.PositiveIntegerField(default=0, help_text="Records that an earlier list had too."),
                ),
                ("with_problems", models.PositiveIntegerField(default=0)),
                ("problem_counts", models.JSONField(default=dict, help_text="Records, by the kind of problem.")),
                ("notes", models.JSONField(default=list, help_text="What the reader said of the file as a whole.")),
                ("withdrawn_at", models.DateTimeField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "withdrawn_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ListReport",
            fields=[
                (
                    "record_list",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="matching.recordlist",
                    ),
                ),
                ("problems", models.BinaryField(help_text="The CSV to download, gzipped.")),
                (
                    "footprint",
                    models.JSONField(default=dict, help_text="Some points from wherever it has any, by field."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("progress", models.FloatField(default=0, help_text="The share of the stage that is done.")),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("heartbeat", models.DateTimeField(default=django.utils.timezone.now)),
                ("failure", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("engine_version", models.CharField(blank=True, max_length=20)),
                ("pack_name", models.CharField(max_length=50)),
                ("settings", models.JSONField()),
                ("verdicts", models.JSONField(default=dict, help_text="Those in force, by the records' positions.")),
                ("context", models.JSONField(default=dict, help_text="What the engine learned about the lists.")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "left_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matching.recordlist"
                    ),
                ),
                (
                    "lexicon_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="packs.lexiconversion"
                    ),
                ),
                (
                    "right_list",
                    models.ForeignKey(
                        help_text="Empty for a list against itself.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.recordlist",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("pack_name", models.CharField(max_length=50)),
                ("made_up", models.BooleanField(default=False)),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name")],
                "constraints": [
                    models.UniqueConstraint(django.db.models.functions.text.Lower("name"), name="one_source_name")
                ],
            },
        ),
        migrations.AddField(
            model_name="recordlist",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="lists", to="matching.source"
            ),
        ),
        migrations.CreateModel(
            name="Subject",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(help_text="The file's own id, which may repeat.")),
                ("row", models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")),
                ("label", models.TextField(blank=True)),
                ("values", models.JSONField(help_text="By the pack's fields.")),
                ("cells", models.JSONField(help_text="Every original column.")),
                ("problems", models.TextField(blank=True, help_text="A sentence a line.")),
                ("problem_kinds", models.TextField(blank=True, help_text="Separated by spaces.")),
                (
                    "record_list",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.recordlist",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="records",
                        to="matching.subject",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("filename", models.CharField(max_length=255)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("is_workbook", models.BooleanField(default=False)),
                ("pack_name", models.CharField(max_length=50)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "source",
                    models.ForeignKey(
                        help_text="Empty for a new one.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.source",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="recordlist",
            name="upload",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="record_list", to="matching.upload"
            ),
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("stage", models.CharField(blank=True, max_length=20)),
                ("progress", models.FloatField(default=0, help_text="The share of the stage that is done.")),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("heartbeat", models.DateTimeField(default=django.utils.timezone.now)),
                ("failure", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("options", models.JSONField()),
                ("sample", models.TextField(blank=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="readings", to="matching.upload"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="UploadPart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="matching.upload"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "decision",
                    models.CharField(
                        choices=[("match", "Match"), ("review", "Review"), ("no_match", "No Match")], max_length=10
                    ),
                ),
                ("reason", models.CharField(max_length=40)),
                ("probability", models.FloatField()),
                ("channels", models.TextField()),
                ("evidence", models.JSONField(help_text="Numbers, which are put into words on display.")),
                (
                    "left",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "right",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="pairs",
                        to="matching.run",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["run", "left"], name="pair_by_left"),
                    models.Index(fields=["run", "right"], name="pair_by_right"),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("subject", "record_list"), name="one_record_of_a_subject"),
        ),
        migrations.AddConstraint(
            model_name="recordlist",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["queued", "running"])),
                fields=("source",),
                name="one_list_stored_at_a_time",
            ),
        ),
    ]
