from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0007_variants_and_rituals"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="tally",
            name="one_tally_a_kind_of_game",
        ),
        migrations.AddField(
            model_name="tally",
            name="variant",
            field=models.CharField(default="holdem", max_length=20),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                fields=[
                    "club",
                    "variant",
                    "id",
                    "winning_category",
                    "game",
                    "started_at",
                    "pot_in_blinds",
                    "showdown",
                    "all_in",
                ],
                name="hands_by_variant",
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(fields=("member", "kind", "variant"), name="one_tally_a_variant"),
        ),
    ]
