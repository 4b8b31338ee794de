from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_amendments_and_seat_calls"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="mix",
            field=models.CharField(
                blank=True, choices=[("rotation", "Rotation"), ("choice", "Dealer's choice")], default="", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="mix_games",
            field=models.JSONField(blank=True, default=list, help_text="In a mix, they replace `variant` and `limit`."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rabbit",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="show",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="variant",
            field=models.CharField(default="holdem", max_length=20),
        ),
    ]
