import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_ledger_is_append_only"),
    ]

    operations = [
        migrations.CreateModel(
            name="PendingReview",
            fields=[
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pending_review",
                        serialize=False,
                        to="accounts.member",
                    ),
                ),
                ("names", models.JSONField(help_text="Those of their names that are to be found in such words.")),
            ],
        ),
        migrations.AddField(
            model_name="announcement",
            name="awaits_tables",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="announcement",
            name="fact",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="auditentry",
            name="fact",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="summary_fact",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddIndex(
            model_name="announcement",
            index=models.Index(
                condition=models.Q(("awaits_tables", True)), fields=["game"], name="announcement_awaited"
            ),
        ),
    ]
