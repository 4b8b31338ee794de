from django.db import migrations, models

SEARCHED = ("game", "variant", "origin", "winning_category", "pot_in_blinds", "showdown", "all_in")


def walked(name: str, *first: str) -> migrations.AddIndex:
    rest = [column for column in SEARCHED if column not in first]
    return migrations.AddIndex("hand", models.Index(fields=["club", *first, "started_at", "id", *rest], name=name))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_imports"),
        ("tables", "0009_imported_hands"),
    ]

    operations = [
        *(
            migrations.RemoveIndex("hand", name)
            for name in ("hands_of_club", "hands_by_date", "hands_by_winning_hand", "hands_by_variant", "hands_of_game")
        ),
        walked("hands_of_club"),
        walked("hands_by_winning_hand", "winning_category"),
        walked("hands_by_variant", "variant"),
        walked("hands_by_origin", "origin"),
        migrations.AddIndex("hand", models.Index(fields=["game", "started_at", "id"], name="hands_of_game")),
        migrations.AddField(
            model_name="tally",
            name="reached",
            field=models.DateTimeField(help_text="When the last hand to be counted was dealt.", null=True),
        ),
        migrations.AddField(
            model_name="handplayer",
            name="has_hidden_cards",
            field=models.BooleanField(
                default=False, help_text="Whether it was imported with cards of theirs that the table did not see."
            ),
        ),
    ]
