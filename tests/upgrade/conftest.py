from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("releases/*/backup.zip"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """Each folder that record.py has made."""
    return request.param
