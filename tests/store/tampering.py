"""Reaching into a campaign's database as another program might."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg


@contextmanager
def connected(gm):
    if "://" not in gm.location:
        with closing(sqlite3.connect(gm.location, isolation_level=None)) as connection:
            yield connection
        return
    server, _, schema = gm.location.partition("?schema=")
    with psycopg.connect(server, autocommit=True, options=f"-c search_path={schema}") as connection:
        yield connection


def sql(gm, *statements):
    with connected(gm) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def without_guards(gm, *statements):
    if "://" in gm.location:
        drops = [
            f"ALTER TABLE {table} DISABLE TRIGGER USER"
            for table in ("campaign", "entries", "events", "subjects")
        ]
    else:
        triggers = sql(gm, "SELECT name FROM sqlite_master WHERE type = 'trigger'")
        drops = [f"DROP TRIGGER {name}" for (name,) in triggers]
    sql(gm, *drops, *statements)
