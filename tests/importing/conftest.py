import pytest

from accounts.ledger import audit as ledger_audit
from tables import audit as table_audit
from tests.importing.bringing import Desk
from tournaments import audit as tournament_audit


@pytest.fixture
def desk(client_for, admin, settings, tmp_path):
    """Ada's. Whatever she imports has to pass the audit."""
    settings.DATA_DIR = tmp_path
    yield Desk(client_for(admin), admin.club)
    assert [*ledger_audit.findings(), *table_audit.findings(), *tournament_audit.findings()] == []
