"""Links for a new password, cards given back, and what a name that is no longer in use still means."""

import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_merged_names(apps: Any, editor: Any) -> None:
    """An earlier name of someone who has taken in a duplicate was that duplicate's, unless the log has a renaming."""
    members, names, log = (
        apps.get_model("accounts", model).objects.using(editor.connection.alias)
        for model in ("Member", "EarlierName", "AuditEntry")
    )
    renamed = {
        (entry.subject_id or entry.actor_id, json.loads(entry.fact)["before"]["former_name"])
        for entry in log.filter(fact__contains='"before":{"former_name":')
    }
    theirs = names.filter(member__in=members.exclude(merged_into=None).values("merged_into"))
    names.filter(pk__in=[each.pk for each in theirs if (each.member_id, each.name) not in renamed]).update(merged=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_answer_awaits_entry"),
    ]

    operations = [
        migrations.AddField(
            model_name="earliername",
            name="merged",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="retracted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signinlink",
            name="cards_reason",
            field=models.CharField(blank=True, default="", max_length=500),
        ),
        migrations.AlterField(
            model_name="signinlink",
            name="kind",
            field=models.CharField(
                choices=[("lost_phone", "Lost Phone"), ("new_password", "New Password"), ("demo", "Demo")],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="CardReturn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.CharField(max_length=500)),
                ("at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.member"
                    ),
                ),
                ("games", models.ManyToManyField(related_name="card_returns", to="accounts.game")),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="card_returns", to="accounts.member"
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_merged_names, migrations.RunPython.noop),
    ]
