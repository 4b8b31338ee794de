import django.db.models.deletion
from django.db import migrations, models

import accounts.links


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0020_faces"),
        ("tables", "0012_pages_out_of_sight"),
    ]

    operations = [
        migrations.CreateModel(
            name="Screen",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "table_number",
                    models.PositiveSmallIntegerField(default=0, help_text="0 follows the game to its final table."),
                ),
                ("token", models.CharField(default=accounts.links.token_to_type, max_length=32, unique=True)),
                (
                    "shows_code",
                    models.BooleanField(default=False, help_text="The QR code of the game's latest invitation."),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="screens", to="accounts.game"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "table_number"), name="one_screen_a_table")],
            },
        ),
    ]
