import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Lexicon",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pack", models.CharField(max_length=50)),
                ("name", models.CharField(max_length=100)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("pack", "name"), name="one_lexicon_name_in_a_pack")],
            },
        ),
        migrations.CreateModel(
            name="LexiconVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField(help_text="YAML, one entry a line.")),
                ("digest", models.CharField(max_length=64)),
                (
                    "base",
                    models.TextField(
                        help_text="The shipped lexicon that it builds on, which tells local entries from the rest."
                    ),
                ),
                (
                    "changed",
                    models.JSONField(
                        default=list, help_text="The keys of the entries that it adds, changes or removes."
                    ),
                ),
                (
                    "inherited",
                    models.JSONField(
                        default=dict, help_text="By key, the id of the earlier version that last changed it."
                    ),
                ),
                ("message", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lexicon",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="packs.lexicon"
                    ),
                ),
            ],
            options={
                "get_latest_by": "number",
                "constraints": [models.UniqueConstraint(fields=("lexicon", "number"), name="one_version_number")],
            },
        ),
    ]
