"""Run by test_embedded.py in a process of its own, since a Celery worker does not share one with other tests."""

import json
import queue
import threading
import time
from datetime import timedelta

import django
from celery import shared_task, signals
from django.db import connection

django.setup()

from accounts.outbox import errands  # noqa: E402
from config.celery import app  # noqa: E402
from config.embedded import EmbeddedCelery  # noqa: E402
from config.keeping import migrating  # noqa: E402

runs, sweeps = queue.Queue(), queue.Queue()


@shared_task
def probe(due):
    connection.ensure_connection()
    runs.put((time.time() - due, connection.connection))


@signals.task_postrun.connect
def note_sweep(task, state, **_):
    if task.name == "tables.tasks.sweep":
        sweeps.put(state)


migrating.migrate()
# All that follows, and the end of this process, happens during an errand that never ends.
began = threading.Event()
errands.register("endless", errands.Kind(lambda: (began.set(), threading.Event().wait()), timedelta(days=1)))
errands.ask_for("endless")
app.conf.beat_schedule["errands"]["schedule"] = 0.1
celery = EmbeddedCelery(app)
celery.start()
assert began.wait(30)
states = [sweeps.get(timeout=30) for _ in range(2)]
for delay in (0.2, 0.3, 0.4):
    threading.Thread(target=probe.apply_async, args=[[time.time() + delay]], kwargs={"countdown": delay}).start()
lateness, connections = zip(*(runs.get(timeout=30) for _ in range(3)), strict=True)
celery.stop()
print(json.dumps({"sweeps": states, "lateness": lateness, "connections": len(set(connections))}))
