import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("packs", "0002_own_packs_and_restrictions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredIndex",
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
                ("target", models.CharField(max_length=80)),
                (
                    "hides",
                    models.BooleanField(help_text="Whether it was built without the restricted fields, for viewers."),
                ),
                (
                    "terms",
                    models.CharField(
                        help_text="Of the pack, the encoder and what is restricted. They must hold.", max_length=64
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        help_text="Of the lexicon and the entities. It may lag for a while.", max_length=64
                    ),
                ),
                ("lists", models.JSONField(help_text="The ids of the lists whose records it holds.")),
                ("digest", models.CharField(blank=True, max_length=64)),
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
                    "lexicon_version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="packs.lexiconversion"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexPart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.BinaryField()),
                (
                    "index",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="find.storedindex"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="storedindex",
            constraint=models.UniqueConstraint(fields=("target", "terms", "state"), name="one_index_of_a_state"),
        ),
    ]
