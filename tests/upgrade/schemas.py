"""All that a database says of its own tables, less the order of their columns."""

import re

from config import data
from tests.config.commands import query

POSTGRESQL = """
    SELECT concat_ws(' ', table_name, column_name, data_type, character_maximum_length, numeric_precision,
                     numeric_scale, collation_name, is_nullable, is_identity, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT app || ' ' || name FROM django_migrations
"""
CASTS_AND_BRACKETS = re.compile(r"::(character varying|text)(\[\])?|[()]")  # A dump of a check comes back with others.
SQLITE = """
    SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL
    UNION ALL SELECT app, name FROM django_migrations
"""


def of_postgresql(url):
    import psycopg

    with psycopg.connect(url) as database:
        return {CASTS_AND_BRACKETS.sub("", line) for (line,) in database.execute(POSTGRESQL)}


def of_sqlite(folder):
    found = set()
    for name, sql in query(folder / data.DATABASE, SQLITE):
        table = re.fullmatch(r"CREATE TABLE \S+ \((.*)\)", sql)
        found |= {f"{name} {part}" for part in (table[1].split(", ") if table else [sql])}
    return found
