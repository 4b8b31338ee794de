"""Empties every briefing, which the floor writes again from the game's own rows as soon as it opens.

They held names, and anonymizing had damaged some: a member called "big" took that word out of "big-blind". Only who
has sat at a table is kept, since nothing else knows it. The same goes for a winner's name in a closed table's message.
"""

import json
from typing import Any

from django.db import migrations


def empty_briefings(apps: Any, editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects.using(editor.connection.alias)
    for pk in list(tables.values_list("pk", flat=True)):
        try:
            notes = json.loads(tables.values_list("briefing", flat=True).get(pk=pk))["notes"]
            kept: dict[int, object] = {int(member): {} for member in notes}
        except (ValueError, KeyError, TypeError):
            kept = {}
        tables.filter(pk=pk).update(briefing=json.dumps({"notes": kept}))
    tables.filter(status="closed", game__kind="tournament", game__status="finished", seats__isnull=False).update(
        message=""
    )


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_facts")]
    operations = [migrations.RunPython(empty_briefings, migrations.RunPython.noop)]
