"""With BURNCARD_TEST_BACKENDS, only the tests that a back end could change.

That leaves out the pure ones, the browser's, and those that start PostgreSQL and Redis in any case.
BURNCARD_TEST_ONE_IN thins them out further, the same way in every run.
"""

import os
import zlib

import pytest

ONE_IN = int(os.environ.get("BURNCARD_TEST_ONE_IN", "1"))
NEVER_THINNED = {"test_races.py", "test_simulation.py"}  # The locks, and most of the services' queries.


def meets_a_back_end(item):
    used = set(item.fixturenames)
    stores = item.get_closest_marker("django_db") or used & {"db", "transactional_db", "open_socket"}
    return stores and not used & {"new_page", "backends"}


def survives_thinning(item):
    if item.path.name in NEVER_THINNED or "open_socket" in item.fixturenames:
        return True
    return zlib.crc32(item.nodeid.encode()) % ONE_IN == 0


def runs_again(item):
    return meets_a_back_end(item) and survives_thinning(item)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if os.environ.get("BURNCARD_TEST_BACKENDS"):
        config.hook.pytest_deselected(items=[item for item in items if not runs_again(item)])
        items[:] = filter(runs_again, items)
