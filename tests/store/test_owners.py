"""Whatever holds the dice seed is its owner's alone."""

import os
import secrets
from pathlib import Path

import pytest

from tests.formats.test_formats import unpacked
from tests.gm import GM
from tests.store.tampering import sql


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(*paths):
    return {Path(path).stat().st_mode & 0o777 for path in paths}


def test_campaigns_backups_and_exports_of_the_log_are_closed_and_a_roster_is_not(either):
    either.play("backup copy.db \n export all.jsonl \n export roster.csv")
    GM("new.db")("init --start 1203-01-01")
    GM("restored.db")("restore all.jsonl")
    GM("copy.db")("recover saved.db")
    assert modes("copy.db", "all.jsonl", "new.db", "restored.db", "saved.db") == {0o600}
    assert modes("roster.csv") == {0o644}


def test_an_older_campaign_and_its_backups_are_closed_when_it_is_upgraded():
    Path("campaign.db.backups").mkdir()
    Path("campaign.db.backups/before-run-old.db").touch()
    GM(unpacked(2, "campaign.db"))("status")
    assert modes("campaign.db", *Path("campaign.db.backups").iterdir()) == {0o600}


def test_no_other_role_is_given_its_tables_whatever_the_hosts_defaults(postgres):
    gm, role = GM(postgres()), f"anon_{secrets.token_hex(4)}"
    schema = gm.location.rpartition("=")[2]
    sql(gm, f"CREATE ROLE {role}")
    sql(gm, f"CREATE SCHEMA {schema}")
    sql(gm, f"ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT ALL ON TABLES TO {role}, PUBLIC")
    sql(gm, "CREATE TABLE the_hosts_own (id int)")
    gm.play("init --start 1203-01-01 \n rebuild")
    open_ = f"SELECT tablename FROM pg_tables WHERE schemaname = '{schema}' AND has_table_privilege('{role}', schemaname || '.' || tablename, 'SELECT, INSERT, UPDATE, DELETE')"
    assert sql(gm, open_) == [("the_hosts_own",)]
