"""The plain `alembic` command, from a checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.values.release import FORMAT
from tests.docs.pages import ROOT
from tests.gm import GM
from tests.store.tampering import sql


@pytest.fixture(autouse=True)
def _checkout(monkeypatch):
    shutil.copyfile(ROOT / "pyproject.toml", "pyproject.toml")
    shutil.copytree(ROOT / "migrations", "migrations")
    monkeypatch.setenv("WARLEDGER_BACKUPS", "backups")


def alembic(*words):
    return subprocess.run([sys.executable, "-m", "alembic", *words], capture_output=True, text=True)


def test_upgrade_backs_up_and_then_migrates(either, monkeypatch):
    monkeypatch.setenv("WARLEDGER_CAMPAIGN", either.location)
    sql(either, "UPDATE campaign SET format = 1", "UPDATE alembic_version SET version_num = '1'")
    assert alembic("current").stdout.split() == ["1"]
    assert not Path("backups").exists()
    done = alembic("upgrade", "head")
    assert done.returncode == 0, done.stderr
    state = "SELECT format, version_num FROM campaign, alembic_version"
    assert sql(either, state) == [(FORMAT, str(FORMAT))]
    (backup,) = Path("backups").glob("*/before-format-2-*.db")
    assert sql(GM(backup), state) == [(1, "1")]
    assert either("verify")["ok"]


@pytest.mark.parametrize("flags", [(), ("--autogenerate",)])
def test_revision_makes_a_script_that_follows_the_last_and_runs(gm, flags):
    done = alembic("revision", "-m", "Add a motto", *flags)
    assert done.returncode == 0, done.stderr
    (script,) = Path("migrations/versions").glob("*add_a_motto.py")
    assert f'down_revision = "{FORMAT}"' in script.read_text()
    assert "op.drop" not in script.read_text()
    assert alembic("upgrade", "head").returncode == 0
    assert sql(gm, "SELECT version_num FROM alembic_version") == [(script.name.split("_")[0],)]


def test_it_creates_no_campaign_and_touches_no_newer_one(gm):
    done = alembic("-x", "campaign=absent.db", "upgrade", "head")
    assert "no campaign at absent.db" in " ".join(done.stdout.split())
    assert (done.returncode != 0, Path("absent.db").exists()) == (True, False)
    sql(gm, "UPDATE campaign SET format = 999")
    assert "newer Warledger" in " ".join(alembic("upgrade", "head").stdout.split())
