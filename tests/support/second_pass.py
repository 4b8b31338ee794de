"""With BURNCARD_TEST_BACKENDS, only the tests that a back end could change.

That leaves out the pure ones, the browser's, and those that start PostgreSQL and Redis in any case.
"""

import os

import pytest


def meets_a_back_end(item):
    used = set(item.fixturenames)
    stores = item.get_closest_marker("django_db") or used & {"db", "transactional_db", "open_socket"}
    return stores and not used & {"new_page", "backends"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if os.environ.get("BURNCARD_TEST_BACKENDS"):
        config.hook.pytest_deselected(items=[item for item in items if not meets_a_back_end(item)])
        items[:] = filter(meets_a_back_end, items)
