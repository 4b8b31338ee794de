from typing import Any

from django.db import migrations, models


def keep_held_seats(apps: Any, editor: Any) -> None:
    players = apps.get_model("tables", "CashPlayer").objects.using(editor.connection.alias)
    players.exclude(offer_ends_at=None).update(seat_held=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_briefings_afresh")]
    operations = [
        migrations.AddField(
            model_name="cashgame",
            name="bomb_off_hand",
            field=models.PositiveIntegerField(default=0, help_text="The hand whose bomb pot the host called off."),
        ),
        migrations.AddField(
            model_name="cashplayer",
            name="seat_held",
            field=models.BooleanField(default=False, help_text="A free seat is kept for them."),
        ),
        migrations.AlterField(
            model_name="cashplayer",
            name="offer_ends_at",
            field=models.DateTimeField(help_text="Until when. Null while the game is paused.", null=True),
        ),
        migrations.RunPython(keep_held_seats, migrations.RunPython.noop),
    ]
