from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Installation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret_digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("worker", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("takes_long_work", models.BooleanField()),
                ("at", models.DateTimeField()),
            ],
        ),
    ]
