from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_ledger_is_append_only"),
    ]

    operations = [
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
    ]
