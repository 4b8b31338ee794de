from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0002_stoppages_and_pruning"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="reason",
            field=models.TextField(blank=True, help_text="The same, as a statement's JSON."),
        ),
    ]
