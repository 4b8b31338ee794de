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
