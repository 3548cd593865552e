import shutil
from pathlib import Path
from typing import ClassVar

import pytest

from ledger.store import migrating
from ledger.values.release import FORMAT
from ledger.values.stored import Catalogue, Stored
from tests.formats.test_formats import unpacked
from tests.gm import GM
from tests.store.tampering import sql

NEXT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{previous}"

def upgrade():
    op.add_column("campaign", sa.Column("motto", sa.Text))
    {ending}
"""


@pytest.fixture
def next_release(either, monkeypatch):
    """Makes this release pass for the one after it."""
    either("faction add Valdor --treasury 5")
    monkeypatch.setenv("WARLEDGER_BACKUPS", ".")
    ((previous,),) = sql(either, "SELECT version_num FROM alembic_version")

    def install(ending):
        folder = shutil.copytree(migrating.scripts_folder(), "100% next")
        Path(folder, "versions", "next.py").write_text(
            NEXT.format(previous=previous, ending=ending)
        )
        monkeypatch.setattr(migrating, "scripts_folder", lambda: Path(folder))
        for module in ("opening", "log"):
            monkeypatch.setattr(f"ledger.store.{module}.FORMAT", FORMAT + 1)

    return install


def test_an_older_campaign_is_backed_up_then_migrated(either, next_release):
    before = either("verify")
    next_release("pass")
    assert either("verify") == before
    assert sql(either, "SELECT format, motto FROM campaign") == [(FORMAT + 1, None)]
    (backup,) = Path().glob(f"*.backups/before-format-{FORMAT + 1}-*.db")
    assert sql(GM(backup), "SELECT format, last_hash FROM campaign") == [(FORMAT, before["hash"])]


def test_restoring_an_older_backup_leaves_no_backup_of_its_own(monkeypatch):
    monkeypatch.setenv("WARLEDGER_BACKUPS", "backups")
    GM("restored.db")("restore", unpacked(1, "campaign.db"))
    assert {path.name for path in Path().iterdir()} == {"campaign.db", "restored.db"}


def test_a_migration_that_fails_changes_nothing(either, next_release):
    next_release("raise RuntimeError('half way')")
    with pytest.raises(RuntimeError, match="half way"):
        either.open()
    assert sql(either, "SELECT format FROM campaign") == [(FORMAT,)]
    with pytest.raises(Exception, match="motto"):
        sql(either, "SELECT motto FROM campaign")


def test_older_versions_are_lifted_on_reading():
    class Paid(Stored):
        kind = "Paid"
        upcasters: ClassVar = (
            lambda first: {"coins": first["gold"] * 10},
            lambda second: second | {"late": False},
        )
        coins: int
        late: bool

    decode = Catalogue([Paid]).decode
    stored = {1: '{"gold":3}', 2: '{"coins":30}', 3: '{"coins":30,"late":false}'}
    assert [decode("Paid", *each) for each in stored.items()] == [Paid(coins=30, late=False)] * 3
