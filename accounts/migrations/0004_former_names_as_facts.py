"""An earlier name stood in the log inside a sentence. As a fact, it can be found and erased without reading one."""

import json
from typing import Any

from django.db import migrations

OPENINGS = {"member.renamed": "Changed their name from ", "member.name_corrected": "Changed the name from "}


def make_facts(apps: Any, editor: Any) -> None:
    entries = apps.get_model("accounts", "AuditEntry").objects.using(editor.connection.alias)
    for action, opening in OPENINGS.items():
        for entry in list(entries.filter(action=action, fact="", text__startswith=opening)):
            people = {"by": entry.actor_id, "player": entry.subject_id}
            fact = {"code": action, "before": {"former_name": entry.text.removeprefix(opening)}}
            fact |= {role: {"member": member} for role, member in people.items() if member}
            entries.filter(pk=entry.pk).update(fact=json.dumps(fact, separators=(",", ":")))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_facts")]
    operations = [migrations.RunPython(make_facts, migrations.RunPython.noop)]
