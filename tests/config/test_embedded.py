"""The embedded worker and beat."""

import json

from tests.config.commands import run


def probe(**env):
    done = run(program=["-m", "tests.config.embedded_probe"], env={"DJANGO_SETTINGS_MODULE": "config.settings", **env})
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_beat_sweeps_and_tasks_from_any_thread_wait_for_their_eta_on_one_connection(tmp_path):
    report = probe(BURNCARD_DATA_DIR=str(tmp_path))
    assert report["sweeps"] == ["SUCCESS", "SUCCESS"]
    assert min(report["lateness"]) > -0.01
    assert report["connections"] == 1


def test_the_same_runs_on_postgresql_and_redis(tmp_path, backends):
    report = probe(BURNCARD_DATA_DIR=str(tmp_path), **backends)
    assert report["sweeps"] == ["SUCCESS", "SUCCESS"]
    assert min(report["lateness"]) > -0.01
