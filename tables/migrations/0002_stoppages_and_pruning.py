import datetime

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def let_old_commands_go(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """They did not note their hand. Those of a game that is still open are kept, since one may be a buy-in."""
    commands = apps.get_model("tables", "Command").objects
    commands.filter(table__game__status__in=["finished", "cancelled"]).update(hand=0)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Stoppage",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="stoppage",
                        serialize=False,
                        to="accounts.game",
                    ),
                ),
                ("cause", models.CharField(max_length=200)),
                ("failed_at", models.DateTimeField(help_text="The last time.")),
                ("owed_since", models.DateTimeField(help_text="Its clocks get back the time since then.", null=True)),
                (
                    "owed_step",
                    models.DurationField(
                        default=datetime.timedelta, help_text="How far the wall clock has been set since then."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="command",
            name="hand",
            field=models.PositiveBigIntegerField(help_text="For a tap that can work only in that hand.", null=True),
        ),
        migrations.AddField(
            model_name="pulse",
            name="clock_origin",
            field=models.DateTimeField(help_text="`clock.origin()` then, which shows a step of the clock.", null=True),
        ),
        migrations.RunPython(let_old_commands_go, migrations.RunPython.noop),
    ]
