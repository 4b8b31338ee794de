"""The tests' own database is made as a new club's is, and not by applying each migration in turn."""

import pytest
from django.core.management.commands import migrate

from config.backups import schema


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    handle = migrate.Command.handle

    def build_first(*args, **options):
        if not schema.applied():
            schema.build(schema.latest())
        return handle(*args, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrate.Command, "handle", build_first)
        yield
