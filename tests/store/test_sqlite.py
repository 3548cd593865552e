"""What SQLite's files and other programs can do to a campaign."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from ledger.store.sqlite_driver import uri_of
from tests.gm import GM
from tests.scheduler.test_ticking import DAILY, day
from tests.store.tampering import sql

CRASH = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
connection.execute("PRAGMA cache_size = 1")
connection.execute("UPDATE campaign SET last_hash = hex(zeroblob(500000))")
os._exit(0)
"""


@pytest.fixture
def crashed(valdor):
    subprocess.run([sys.executable, "-c", CRASH, valdor.location], check=True)
    assert Path(f"{valdor.location}-journal").exists()
    return valdor


def test_a_windows_share_has_no_host_in_its_uri():
    assert uri_of(PureWindowsPath(r"\\nas\wars\a b.db")) == "file:////nas/wars/a%20b.db"
    assert uri_of(PureWindowsPath(r"C:\wars\a.db")) == "file:///C:/wars/a.db"


def test_a_crashed_campaign_is_restored_with_its_journal(crashed):
    copy = GM("copy.db")
    copy("restore", crashed.location)
    assert copy.unit("Pikes")["men"] == 500


def test_no_backup_is_put_beside_the_journal_of_another_file(valdor):
    Path("old.db-journal").touch()
    assert "old.db-journal" in valdor.is_refused("backup old.db")
    assert not Path("old.db").exists()


def test_a_file_left_in_wal_mode_gets_its_rollback_journal_again(valdor):
    sql(valdor, "PRAGMA journal_mode = WAL")
    with closing(sqlite3.connect(valdor.location)) as other:
        other.execute("SELECT * FROM campaign").fetchall()
        valdor("advance --days 1")
    valdor("advance --days 1")
    assert (sql(valdor, "PRAGMA journal_mode"), valdor.date()) == ([("delete",)], "1203-01-03")


def test_an_empty_file_is_not_taken_for_a_backup(valdor):
    valdor(DAILY)
    untouched = valdor.path.read_bytes()
    for _ in range(2):
        for backup in Path().glob("*.backups/*.db"):
            backup.write_bytes(b"")
        valdor.path.write_bytes(untouched)
        with valdor.open() as campaign:
            campaign.run_schedules(day(1))
    assert GM(max(Path().glob("*.backups/*.db"))).date() == "1203-01-01"
