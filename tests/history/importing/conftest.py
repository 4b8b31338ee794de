from functools import partial

import pytest

from tests.history.importing.bringing import Bringing


@pytest.fixture
def bring(club, tmp_path):
    return partial(Bringing, club, tmp_path)
