import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matching", "0001_initial"),
        ("packs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Preference",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pack_name", models.CharField(max_length=50, unique=True)),
                (
                    "order",
                    models.JSONField(default=list, help_text="Sources, the most trusted first. Others follow by age."),
                ),
                (
                    "by_field",
                    models.JSONField(default=dict, help_text="For a field, a source that comes before all of those."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "size",
                    models.PositiveIntegerField(help_text="Its records in the lists in use; 0 once it is retired."),
                ),
                ("has_conflict", models.BooleanField()),
                ("ties", models.JSONField(help_text="The links between its records, and those that were cut.")),
                (
                    "merged_into",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="review.entity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "subject",
                    models.OneToOneField(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="membership",
                        serialize=False,
                        to="matching.subject",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="memberships",
                        to="review.entity",
                    ),
                ),
                (
                    "former",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        help_text="Before its last move.",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="review.entity",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reconciliation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=250)),
                (
                    "settings",
                    models.JSONField(
                        default=dict, help_text="Only those that a person chose; the engine has the rest."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "left_source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matching.source"
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="packs.lexicon"
                    ),
                ),
                (
                    "right_source",
                    models.ForeignKey(
                        help_text="The left one again, to find duplicates.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.source",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Export",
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
                ("kind", models.CharField(max_length=20)),
                ("format", models.CharField(max_length=10)),
                ("options", models.JSONField(default=dict)),
                ("filename", models.CharField(max_length=255)),
                ("rows", models.PositiveIntegerField(default=0)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("notes", models.JSONField(default=list, help_text="Sentences about what the file leaves out.")),
                ("data", models.BinaryField(default=b"", help_text="Compressed with gzip.")),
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
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exports", to="review.reconciliation"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("since", models.DateTimeField()),
                (
                    "candidate",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "holder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.subject",
                    ),
                ),
                (
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="review.reconciliation"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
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
                            ("draft", "Preview"),
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("single", "Case by case"),
                            ("bulk", "In bulk"),
                            ("imported", "Imported"),
                            ("audit", "Audit"),
                            ("entity", "Split or merge"),
                        ],
                        max_length=10,
                    ),
                ),
                ("title", models.TextField()),
                ("note", models.TextField(blank=True)),
                (
                    "items",
                    models.JSONField(
                        default=list, help_text="For each verdict: record, other record, answer, comment."
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                (
                    "known_up_to",
                    models.BigIntegerField(default=0, help_text="The newest verdict at the time of the preview."),
                ),
                ("given", models.PositiveIntegerField(default=0)),
                ("left_out", models.PositiveIntegerField(default=0)),
                (
                    "objections",
                    models.JSONField(default=list, help_text="Of the first that were left out: what, and why."),
                ),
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
                    "undoes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undoings",
                        to="review.batch",
                    ),
                ),
                (
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="batches", to="review.reconciliation"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("path", models.TextField(help_text="An Area's, with its case folded.")),
                (
                    "assignee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="review.reconciliation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="matching.run",
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "counts",
                    models.JSONField(
                        default=dict, help_text="Of cases, kept up by each verdict so that no page counts."
                    ),
                ),
                (
                    "grid",
                    models.JSONField(
                        help_text="The squares of the dashboard's map, if the lists have points.", null=True
                    ),
                ),
                (
                    "reconciliation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="review.reconciliation"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="reconciliation",
            name="current",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="current_of", to="review.round"
            ),
        ),
        migrations.CreateModel(
            name="Comparison",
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
                ("counts", models.JSONField(default=dict, help_text="Of pairs, by the kind of shift.")),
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
                    "earlier",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.round"),
                ),
                (
                    "later",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.round"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "earlier",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "earlier_subject",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.subject",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.subject",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="changes",
                        to="review.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(choices=[("left", "Left"), ("right", "Right")], max_length=5)),
                ("rank", models.IntegerField(help_text="The order of the queue, fixed for the run.")),
                ("was_open", models.BooleanField(help_text="It stood in the queue when the run finished.")),
                ("area", models.IntegerField(help_text="The number of its narrowest Area.")),
                ("latitude", models.FloatField(null=True)),
                ("longitude", models.FloatField(null=True)),
                ("square", models.IntegerField(help_text="In the round's grid.", null=True)),
                ("words", models.TextField(help_text="What a search looks at.")),
                (
                    "cluster",
                    models.BigIntegerField(help_text="Shared by the cases that one verdict can affect.", null=True),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("matched", "Matched"), ("review", "In review"), ("alone", "Without counterpart")],
                        max_length=7,
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(
                        help_text="It stands in the queue. Each question stands there under one record."
                    ),
                ),
                ("probability", models.FloatField(null=True)),
                ("reason", models.CharField(blank=True, max_length=40)),
                (
                    "counterpart",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        help_text="Or the best candidate.",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.record",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="matching.subject",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="cases",
                        to="review.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Audit",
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
                ("size", models.PositiveIntegerField(help_text="How many automatic matches to draw.")),
                ("population", models.PositiveIntegerField(default=0, help_text="How many there were to draw from.")),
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
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="audits", to="review.round"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Area",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(choices=[("left", "Left"), ("right", "Right")], max_length=5)),
                ("number", models.IntegerField()),
                ("last", models.IntegerField()),
                ("depth", models.PositiveSmallIntegerField()),
                ("path", models.TextField(blank=True, help_text="Empty for the whole list.")),
                (
                    "assignee",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        help_text="By the narrowest Assignment.",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="areas",
                        to="review.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=10)),
                ("number", models.IntegerField(help_text="Within its kind.")),
                ("outcomes", models.JSONField(help_text="In each run: the decision, the reason and the probability.")),
                (
                    "comparison",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="shifts",
                        to="review.comparison",
                    ),
                ),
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
            ],
        ),
        migrations.CreateModel(
            name="Sweep",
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
                ("rounds", models.JSONField(default=list)),
                ("lists", models.JSONField(default=list, help_text="Of each source, the newest that a round uses.")),
                ("known_up_to", models.BigIntegerField(default=0, help_text="The newest verdict.")),
                ("counts", models.JSONField(default=dict)),
                (
                    "created_by",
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
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chart", models.CharField(max_length=10)),
                ("side", models.CharField(choices=[("left", "Left"), ("right", "Right")], max_length=5)),
                ("bucket", models.CharField(max_length=40)),
                (
                    "mark",
                    models.CharField(help_text="A state, or how far the queue has come with the case.", max_length=7),
                ),
                ("count", models.IntegerField()),
                (
                    "round",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="tallies",
                        to="review.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("same", "Same"),
                            ("different", "Different"),
                            ("none", "No counterpart"),
                            ("unsure", "Unsure"),
                            ("withdrawn", "Undone"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("single", "Case by case"),
                            ("bulk", "In bulk"),
                            ("imported", "Imported"),
                            ("audit", "Audit"),
                            ("entity", "Split or merge"),
                        ],
                        default="single",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("comment", models.TextField(blank=True)),
                ("seen", models.JSONField(help_text="The records, decisions and evidence that were on the page.")),
                (
                    "against",
                    models.ForeignKey(
                        help_text="The list that has no counterpart.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.recordlist",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="verdicts",
                        to="review.batch",
                    ),
                ),
                (
                    "given_in",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="verdicts",
                        to="review.reconciliation",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matching.subject"
                    ),
                ),
                (
                    "other_source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.source",
                    ),
                ),
                (
                    "replaces",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replaced_by",
                        to="review.verdict",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matching.source",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="matching.subject"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "is_match",
                    models.BooleanField(help_text="The others are rejected pairs, mixed in to keep the audit blind."),
                ),
                ("touched_at", models.DateTimeField(help_text="When it was handed out, or answered.", null=True)),
                (
                    "answer",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("same", "Same"),
                            ("different", "Different"),
                            ("none", "No counterpart"),
                            ("unsure", "Unsure"),
                            ("withdrawn", "Undone"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "audit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="review.audit"
                    ),
                ),
                (
                    "auditor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                    "verdict",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="review.verdict"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="entity",
            index=models.Index(condition=models.Q(("has_conflict", True)), fields=["id"], name="entity_with_conflict"),
        ),
        migrations.AddIndex(
            model_name="membership",
            index=models.Index(fields=["entity"], name="membership_by_entity"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("reconciliation", "holder"), name="one_claim_of_a_person"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(fields=("reconciliation", "path"), name="one_assignee_of_an_area"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("reconciliation", "number"), name="one_round_number"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["round", "subject"], name="change_by_subject"),
        ),
        migrations.AddIndex(
            model_name="change",
            index=models.Index(fields=["round", "earlier_subject"], name="change_by_earlier_subject"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                fields=["round", "side", "state", "record", "area", "reason", "probability", "rank"],
                name="case_by_state",
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("cluster__isnull", False)), fields=["round", "cluster"], name="case_by_cluster"
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(condition=models.Q(("is_open", True)), fields=["round", "rank"], name="case_in_queue"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("is_open", True)), fields=["round", "area", "rank"], name="case_in_queue_by_area"
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                fields=["round", "latitude", "longitude", "side", "words"], name="case_by_point_and_words"
            ),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("round", "subject"), name="one_case_of_a_subject"),
        ),
        migrations.AddConstraint(
            model_name="area",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_area_number"),
        ),
        migrations.AddIndex(
            model_name="shift",
            index=models.Index(fields=["comparison", "kind", "number"], name="shift_by_kind"),
        ),
        migrations.AddConstraint(
            model_name="sweep",
            constraint=models.UniqueConstraint(
                models.Value(1), condition=models.Q(("status__in", ["queued", "running"])), name="one_sweep_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("round", "chart", "side", "bucket", "mark"), name="one_tally"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(fields=["given_in", "author", "origin", "id"], name="verdict_by_author"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(
                condition=models.Q(("batch__isnull", False)), fields=["batch", "id"], name="verdict_by_batch"
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("against__isnull", False),
                        ("other", None),
                        models.Q(("answer__in", ["same", "different"]), _negated=True),
                    ),
                    models.Q(("against", None), ("other__isnull", False), models.Q(("answer", "none"), _negated=True)),
                    _connector="OR",
                ),
                name="verdict_about_two_subjects_or_a_list",
            ),
        ),
    ]
