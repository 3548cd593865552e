"""An answer is true about the write, whatever happens at COMMIT."""

import sqlite3

import pytest

from ledger import Campaign
from ledger.commands import Credit
from ledger.store.database import Commit, Database
from ledger.store.sqlite_driver import Driver
from ledger.values.errors import Refused, Unavailable, Unconfirmed
from tests.gm import GM
from tests.scheduler.test_ticking import recently
from tests.store.proxy import Proxy
from tests.store.tampering import sql

GIFT = Credit(faction="Valdor", amount=5)


@pytest.fixture
def hosted(postgres):
    gm = GM(postgres())
    gm.play("init --start 1203-01-01 \n faction add Valdor --treasury 100")
    return gm


@pytest.fixture
def proxy(hosted):
    with Proxy(hosted.location) as proxy:
        yield proxy


@pytest.fixture
def remote(hosted, proxy):
    return GM(proxy.through(hosted.location))


@pytest.mark.parametrize("loss", ["the reply", "nothing, but late"])
def test_a_commit_whose_reply_is_lost_is_a_success(hosted, remote, proxy, loss):
    with remote.open() as campaign:
        proxy.lose(loss)
        assert campaign.execute(GIFT).entry == 3
        assert Database.last_commit == Commit(campaign.label, 3, certain=True)
        campaign.execute(GIFT)
    assert (proxy.losses, hosted.treasury()) == (1, 110)


@pytest.mark.parametrize("message", [b"COMMIT\0", b"COPY "])
def test_a_write_that_never_arrives_is_an_ordinary_error(hosted, remote, proxy, message):
    before = Database.last_commit
    with remote.open() as campaign:
        proxy.lose("the request", of=message)
        with pytest.raises(Unavailable, match="before this was written"):
            campaign.execute(GIFT)
        assert Database.last_commit is before
        assert hosted.treasury() == campaign.faction("Valdor").treasury == 100
        campaign.execute(GIFT)
    assert hosted.treasury() == 105


def test_the_same_entry_from_another_writer_is_not_taken_for_ours(
    hosted, remote, proxy, monkeypatch
):
    look = Database._was_written

    def look_after_a_twin(database, transaction, entry, error):
        hosted("faction credit Valdor 5")
        twin = entry._replace(hash=hosted("entry 3")["hash"])
        return look(database, transaction, twin, error)

    monkeypatch.setattr(Database, "_was_written", look_after_a_twin)
    proxy.lose("the request")
    assert remote.tries("faction credit Valdor 5").code == 1


@pytest.mark.parametrize(("loss", "repeated"), [("the reply", True), ("the request", False)])
def test_with_the_server_out_of_reach_the_answer_says_how_to_find_out(
    hosted, remote, proxy, monkeypatch, loss, repeated
):
    monkeypatch.setattr("ledger.store.database.CONFIRM_SECONDS", 0.3)
    with remote.open() as campaign:
        proxy.lose(loss, then_go_down=True)
        with pytest.raises(Unconfirmed, match=r"perhaps written.*`warledger entry 3`"):
            campaign.execute(GIFT, key="gift")
        assert Database.last_commit == Commit(campaign.label, 3, certain=False)
        proxy.is_down = False
        assert campaign.execute(GIFT, key="gift").repeated == repeated
    assert hosted.treasury() == 105


@pytest.mark.parametrize(("loss", "code"), [("the reply", 0), ("the request", 1)])
def test_init_tells_the_truth_too(postgres, proxy, loss, code):
    location = postgres()
    proxy.lose(loss)
    remote = GM(proxy.through(location))
    assert remote.tries("init --start 1203-01-01").code == code
    assert (proxy.losses, GM(location).tries("status").code) == (1, code)


def test_a_tick_that_is_perhaps_written_does_not_exit_with_1(hosted, remote, proxy, monkeypatch):
    monkeypatch.setattr("ledger.store.database.CONFIRM_SECONDS", 0)
    hosted(f"schedule add daily --every 1d --since {recently(1)} --months 1")
    proxy.lose("the reply", then_go_down=True)
    outcome = remote.tries("schedule run --once --keep-backups 0")
    assert (outcome.code, "perhaps written" in outcome.err) == (3, True)
    assert hosted.date() == "1203-02-01"


def disk_error():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC
    return error


def failing_commit(monkeypatch, error, after):
    def commit(driver):
        if after:
            driver.execute(after)
        raise error

    monkeypatch.setattr(Driver, "commit_writing", commit)


@pytest.mark.parametrize(
    ("error", "after", "raised", "commit", "treasury"),
    [
        (KeyboardInterrupt(), None, KeyboardInterrupt, None, 0),
        (KeyboardInterrupt(), "COMMIT", KeyboardInterrupt, (3, True), 5),
        (disk_error(), "ROLLBACK", Unavailable, None, 0),
        (disk_error(), "COMMIT", Unconfirmed, (3, False), 5),
    ],
)
def test_ctrl_c_or_a_disk_error_around_a_sqlite_commit(
    gm, monkeypatch, error, after, raised, commit, treasury
):
    gm("faction add Valdor")
    before = Database.last_commit
    with gm.open() as campaign:
        failing_commit(monkeypatch, error, after)
        with pytest.raises(raised):
            campaign.execute(GIFT)
        assert campaign.faction("Valdor").treasury == treasury
    assert Database.last_commit == (Commit(gm.location, *commit) if commit else before)


@pytest.mark.parametrize("after", [None, "COMMIT"])
def test_an_interrupted_init_leaves_a_file_only_if_it_committed(monkeypatch, after):
    before = Database.last_commit
    failing_commit(monkeypatch, KeyboardInterrupt(), after)
    with pytest.raises(KeyboardInterrupt):
        Campaign.init("new.db", "1203-01-01")
    assert GM("new.db").path.exists() == (Database.last_commit is not before) == bool(after)


def test_only_appended_entries_count_as_a_commit(either):
    either("faction add Valdor --key once")
    before = Database.last_commit
    assert (before.entry, before.certain) == (2, True)
    sql(either, "DELETE FROM subjects")
    either.play("""
        log --faction Valdor
        rebuild
        faction credit Valdor 5 --dry-run
        faction add Valdor --key once
        backup copy.db
        --campaign other.db restore copy.db --dry-run
    """)
    with either.open() as campaign, pytest.raises(Refused):
        campaign.batch("half", lambda: [campaign.execute(GIFT), campaign.rewind("nowhere")])
    assert Database.last_commit is before
