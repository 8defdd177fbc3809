import django.db.models.deletion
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
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(choices=[("left", "Left"), ("right", "Right")], max_length=5)),
                (
                    "cluster",
                    models.BigIntegerField(help_text="Shared by the cases that one verdict can affect.", null=True),
                ),
                ("rank", models.IntegerField(help_text="The order of the queue, fixed for the run.")),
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
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("seen", models.JSONField(help_text="The records, decisions and evidence that were on the page.")),
                (
                    "origin",
                    models.CharField(
                        choices=[("single", "Single"), ("bulk", "Bulk"), ("imported", "Imported"), ("audit", "Audit")],
                        default="single",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                    "given_in",
                    models.ForeignKey(
                        db_index=False,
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
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("reconciliation", "number"), name="one_round_number"),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["round", "side", "state", "record"], name="case_by_state"),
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
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("round", "subject"), name="one_case_of_a_subject"),
        ),
        migrations.AddIndex(
            model_name="verdict",
            index=models.Index(fields=["given_in", "author", "id"], name="verdict_by_author"),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("against__isnull", False), ("answer__in", ["none", "withdrawn"]), ("other", None)),
                    models.Q(("against", None), ("other__isnull", False), models.Q(("answer", "none"), _negated=True)),
                    _connector="OR",
                ),
                name="verdict_about_two_subjects_or_a_list",
            ),
        ),
    ]
