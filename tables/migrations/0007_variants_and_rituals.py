from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_new_names_of_a_cash_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="cashgame",
            name="double_board",
            field=models.BooleanField(default=False, help_text="In every hand."),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="rabbit",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="seven_deuce",
            field=models.PositiveBigIntegerField(default=0, help_text="The bounty from each player. 0 is none."),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="seven_deuce_suited",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="variant",
            field=models.CharField(default="holdem", max_length=20),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="mix",
            field=models.CharField(
                blank=True, choices=[("rotation", "Rotation"), ("choice", "Dealer's choice")], default="", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="mix_games",
            field=models.JSONField(blank=True, default=list, help_text="In a mix, they replace `variant` and `limit`."),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="mix_hands",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of each game. 0 is a round of the table."),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="mix_round",
            field=models.TextField(blank=True, default="", help_text="A `Round`, as JSON."),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="choice_ends_at",
            field=models.DateTimeField(help_text="While the table waits for a dealer's choice.", null=True),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="bomb_game",
            field=models.CharField(blank=True, default="", help_text="Empty for the game being played.", max_length=40),
        ),
        migrations.AddField(
            model_name="cashgame",
            name="bomb_double_board",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="variant",
            field=models.CharField(default="holdem", max_length=20),
        ),
        migrations.AddField(
            model_name="seat",
            name="never_twice",
            field=models.BooleanField(default=False, help_text="With neither this nor `runs_twice`, they are asked."),
        ),
    ]
