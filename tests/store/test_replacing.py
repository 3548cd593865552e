"""The file at the path is the campaign, whatever a long-lived process remembers."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.campaign.games import installed_games
from ledger.commands import Advance, Credit
from ledger.scheduler.passes import RunOptions, open_and_pass_over
from ledger.store import sqlite_files
from ledger.values.errors import Conflict, NotFound, Refused, Unavailable
from tests.formats.test_formats import unpacked
from tests.gm import GM
from tests.scheduler.test_ticking import DAILY, day
from tests.store.tampering import sql
from tests.web.serving import serving

GIFT = Credit(faction="Valdor", amount=5)


def begun(location, seed, treasury):
    """All are alike in size, entry numbers and SQLite's own change counter."""
    gm = GM(location)
    gm(f"init --start 1203-01-01 --seed {seed} --name {seed}")
    gm(f"faction add Valdor --treasury {treasury}")
    return gm


@pytest.fixture
def old():
    return begun("war.db", "old", 100)


@pytest.fixture
def new():
    return begun("new.db", "new", 700)


def copy_over(source, target):
    shutil.copy2(source.path, target.path)


def move_over(source, target):
    Path(shutil.copyfile(source.path, "moving.db")).replace(target.path)


def restore_over(source, target):
    target.path.unlink()
    target("restore", source.location)


every_way = pytest.mark.parametrize("replace", [copy_over, move_over, restore_over])


@every_way
@pytest.mark.parametrize("reads_first", [True, False])
def test_an_open_campaign_goes_on_with_the_one_put_in_its_place(old, new, replace, reads_first):
    with old.open() as campaign:
        campaign.execute(GIFT, dry_run=True)
        replace(new, old)
        if reads_first:
            assert (campaign.name, campaign.faction("Valdor").treasury) == ("new", 700)
        campaign.execute(GIFT)
        assert campaign._engine.seed == "new"
    assert (old.treasury(), old("verify")["ok"]) == (705, True)


def test_a_player_is_not_shown_the_head_of_a_file_that_is_replaced_while_they_look(old):
    with old.open() as campaign:
        seat = campaign.seat_of(campaign.invite("Valdor").remarks["token"])
        campaign.execute(GIFT)
        copy = GM(shutil.copyfile(old.path, "copy.db"))
        campaign.execute(GIFT)
        with campaign.as_published(seat):
            move_over(copy, old)
            assert campaign.faction("Valdor").treasury == 100
        assert campaign.faction("Valdor").treasury == 105


def test_a_copy_is_noticed_even_within_one_tick_of_the_file_systems_clock(old, new, monkeypatch):
    # On a coarse clock, a file of the same size looks untouched.
    frozen = sqlite_files.state_of(old.path)._replace(modified=2**62)
    monkeypatch.setattr("ledger.store.sqlite_driver.state_of", lambda path: frozen)
    with old.open() as campaign:
        campaign.status()
        copy_over(new, old)
        assert campaign.faction("Valdor").treasury == 700


@every_way
def test_so_it_does_with_an_earlier_copy_of_itself(old, replace):
    earlier = GM(shutil.copyfile(old.path, "earlier.db"))
    earlier("faction credit Valdor 1")
    with old.open() as campaign:
        campaign.execute(GIFT)
        replace(earlier, old)
        campaign.execute(GIFT)
        assert campaign.times_reopened == 1
    assert old.treasury() == 106


def test_another_writer_is_no_reason_to_reopen(either):
    with either.open() as campaign:
        either("faction add Valdor --treasury 100")
        campaign.execute(GIFT)
        assert (campaign.times_reopened, campaign.faction("Valdor").treasury) == (0, 105)


def test_a_schema_that_was_dropped_and_restored_is_noticed(postgres, new):
    gm = begun(postgres(), "old", 100)
    with gm.open() as campaign:
        campaign.execute(GIFT)
        sql(gm, f"DROP SCHEMA {gm.location.partition('=')[2]} CASCADE")
        with pytest.raises(NotFound, match="no campaign"):
            campaign.status()
        gm("restore", new.location)
        campaign.execute(GIFT)
        assert (campaign.name, gm.treasury()) == ("new", 705)


def test_one_that_was_moved_away_is_missing_until_it_is_back(old):
    with old.open() as campaign:
        old.path.rename("away.db")
        for call in (campaign.status, lambda: campaign.execute(GIFT)):
            with pytest.raises(NotFound, match=r"no campaign at war\.db"):
                call()
        Path("away.db").rename(old.path)
        campaign.execute(GIFT)
    assert old.treasury() == 105


def test_what_is_put_there_is_opened_as_any_file_would_be(old, new):
    old("timeline fork peace")
    with old.open() as campaign, old.open(timeline="peace") as on_a_fork:
        copy_over(new, old)
        with pytest.raises(NotFound, match='no timeline "peace"'):
            on_a_fork.status()
        sql(old, "UPDATE campaign SET format = 999")
        with pytest.raises(Refused, match="newer Warledger"):
            campaign.execute(GIFT)
        old.path.write_text("A shopping list. " * 100)
        with pytest.raises(Refused, match="not a Warledger campaign"):
            campaign.status()
        copy_over(GM(unpacked(1, "campaign.db")), old)
        assert campaign.faction("North").treasury == 576_000


def test_a_closed_campaign_is_not_opened_again(old, new):
    campaign = old.open()
    campaign.close()
    copy_over(new, old)
    with pytest.raises(Unavailable, match="has been closed"):
        campaign.status()


def test_a_change_of_working_folder_is_no_change_of_campaign(old, monkeypatch):
    with old.open() as campaign:
        Path("elsewhere").mkdir()
        monkeypatch.chdir("elsewhere")
        begun("war.db", "new", 700)
        assert campaign.name == "old"


@pytest.mark.parametrize("replace", [copy_over, move_over])
def test_a_write_under_way_is_refused_and_spares_the_new_file(old, new, replace):
    with old.open() as campaign:
        with pytest.raises(Conflict, match="was replaced"):
            campaign.batch("slow", lambda: (campaign.execute(GIFT), replace(new, old)))
        assert old.path.read_bytes() == new.path.read_bytes()
        assert campaign.faction("Valdor").treasury == 700


def test_a_write_too_large_for_memory_is_not_taken_for_a_copy(old):
    size = old.path.stat().st_size
    with old.open() as campaign:
        campaign._engine.log.database.connection.exec_driver_sql("PRAGMA cache_size = 1")

        def work():
            for _ in range(40):
                campaign.execute(GIFT, why="Long enough to fill pages. " * 15)
            campaign.execute(Advance(years=1))
            assert old.path.stat().st_size > size

        campaign.batch("large", work)
    assert old.date() == "1204-01-01"


@every_way
def test_a_worker_does_not_carry_its_pass_into_another_campaign(old, new, replace):
    for gm in (old, new):
        gm(DAILY)
    asked = []

    def between_ticks():
        asked.append(True)
        if len(asked) == 2:
            replace(new, old)
        return False

    options = RunOptions(keep_backups=0)
    done = open_and_pass_over(old.location, installed_games(), options, day(3), between_ticks)
    assert "was replaced" in done.errors[0]
    assert old("verify") == new("verify")
    assert open_and_pass_over(old.location, installed_games(), options, day(3)).runs[0].ticks == 3


def test_serve_shows_and_writes_to_what_is_at_the_path(old, new):
    with serving(old.path.absolute()) as server, server.client() as client:
        client.headers["Authorization"] = f"Bearer {server.first_line.partition('token=')[2]}"
        pulse = client.get("/api/pulse").json()["pulse"]
        copy_over(new, old)
        # An open page redraws when this changes, and both campaigns have two entries.
        assert client.get("/api/pulse").json()["pulse"] > pulse
        gift = {"command": "faction credit", "fields": {"faction": "Valdor", "amount": 5}}
        answer = client.post("/api/commands", json=gift)
        assert (answer.status_code, old.treasury()) == (200, 705), answer.text
        old.path.unlink()
        assert "no campaign" in client.get("/api/pulse").json()["error"]
        old("restore", new.location)
        assert client.post("/api/commands", json=gift).status_code == 200
    assert old.treasury() == 705


@pytest.fixture
def in_wal_mode(old):
    """A copy whose last three entries are only in its -wal, as a crash would leave it."""
    sql(old, "PRAGMA journal_mode = WAL")
    with closing(sqlite3.connect(old.location)) as other:
        other.execute("SELECT * FROM campaign").fetchall()
        old.play("faction credit Valdor 1 \n faction credit Valdor 2 \n faction credit Valdor 4")
        shutil.copyfile("war.db-wal", "crashed.db-wal")
        return GM(shutil.copyfile("war.db", "crashed.db"))


@pytest.mark.parametrize("path", ["crashed.db", "link.db"])
def test_restore_and_recover_read_the_wal(in_wal_mode, path):
    Path("link.db").symlink_to("crashed.db")
    before = [file.read_bytes() for file in sorted(Path().glob("crashed.*"))]
    assert Campaign.restore(path, "restored.db").entries == 5
    assert Campaign.recover(path, "recovered.db").entries_lost == 0
    assert GM("restored.db").treasury() == GM("recovered.db").treasury() == 107
    assert [file.read_bytes() for file in sorted(Path().glob("crashed.*"))] == before


def test_recover_reads_the_wal_of_a_file_that_sqlite_cannot_open(in_wal_mode):
    in_wal_mode.path.write_bytes(bytes(4096) + in_wal_mode.path.read_bytes()[4096:])
    Path("crashed.db-wal").write_bytes(Path("crashed.db-wal").read_bytes()[:-100])
    in_wal_mode("recover saved.db")
    assert GM("saved.db").treasury() == 103


def test_a_wal_that_was_left_behind_is_not_destroyed(in_wal_mode, new):
    in_wal_mode.path.rename("moved.db")
    assert "crashed.db-wal" in in_wal_mode.tries("restore moved.db").err
    assert "crashed.db-wal" in new.is_refused("backup crashed.db")
    assert [path.name for path in Path().glob("crashed.*")] == ["crashed.db-wal"]


def test_restore_copies_again_if_a_write_overlaps_its_copy(old, monkeypatch):
    copy, writes = shutil.copyfile, ["faction credit Valdor 5"]

    def overlapped(source, target):
        copy(source, target)
        if writes:
            old(writes.pop())

    monkeypatch.setattr(shutil, "copyfile", overlapped)
    assert Campaign.restore(old.path, "restored.db").entries == 3
