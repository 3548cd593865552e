"""PostgreSQL as hosts offer it: behind a pooler, restarted, with few rights, on several hosts."""

import secrets
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from ledger.commands import Credit
from ledger.store.locations import backend_at
from ledger.values.errors import Unavailable
from scripts.soaking import pooler
from tests.gm import GM
from tests.scheduler.test_ticking import DAILY, day, run
from tests.store.proxy import Proxy
from tests.store.tampering import sql


def begun(location):
    gm = GM(location)
    gm.play("init --start 1203-01-01 \n faction add Valdor")
    return gm


@pytest.fixture(params=[1, 3], ids="{} server sessions".format)
def pooled(request, postgres):
    """Gives URLs that lead through a PgBouncer in transaction mode."""
    if not pooler.PROGRAM:
        give_up = pytest.fail if request.config.getoption("--require-postgres") else pytest.skip
        give_up("no PgBouncer: install Debian's package pgbouncer")
    with pooler.pooled(postgres(), request.param) as port:
        yield lambda: pooler.through(port, postgres())


def test_two_campaigns_write_at_once_through_a_pooler(pooled):
    first, second = begun(pooled()), begun(pooled())

    def give(gm, amount):
        with gm.open() as campaign:
            for _ in range(15):
                campaign.execute(Credit(faction="Valdor", amount=amount))
                assert campaign.faction("Valdor").treasury % amount == 0

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(give, [first, second] * 2, [7, 1000] * 2))
    assert (first.treasury(), second.treasury()) == (30 * 7, 30 * 1000)
    for nth, gm in enumerate((first, second)):
        gm.play(f"rebuild \n log --faction Valdor \n backup {nth}.db")
        assert gm("verify")["entries"] == 32
        assert GM(f"{nth}.db")("verify") == gm("verify")


def test_the_next_client_of_a_pooler_inherits_no_setting(pooled):
    server = begun(pooled()).location.partition("?")[0]
    query = "SELECT current_setting('search_path'), current_setting('lock_timeout')"
    with psycopg.connect(server, autocommit=True, prepare_threshold=None) as other:
        assert {other.execute(query).fetchone() for _ in range(6)} == {('"$user", public', "0")}


def test_an_open_campaign_carries_on_after_a_restart(postgres):
    gm, name = begun(postgres()), secrets.token_hex(6)
    # A server that shuts down ends its sessions in the same way.
    end_sessions = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '{name}'"
    gift = Credit(faction="Valdor", amount=5)
    with (
        Proxy(gm.location) as proxy,
        GM(f"{proxy.through(gm.location)}&application_name={name}").open() as campaign,
    ):
        for call in (campaign.status, campaign.verify, lambda: campaign.execute(gift)):
            assert sql(gm, end_sessions) == [(True,)]
            call()
        sql(gm, end_sessions)
        proxy.is_down = True
        for call in (campaign.status, lambda: campaign.execute(gift)):
            with pytest.raises(Unavailable):
                call()
        proxy.is_down = False
        campaign.execute(gift)

        def interrupted_work():
            campaign.execute(gift)
            sql(gm, end_sessions)
            for _ in range(2):
                with pytest.raises(Unavailable):
                    campaign.execute(gift)

        with pytest.raises(Unavailable):
            campaign.batch("cut", interrupted_work)
        assert campaign.faction("Valdor").treasury == gm.treasury() == 10


@pytest.fixture
def as_guest(postgres):
    """Gives a GM's campaign as a new role sees it, that has been granted nothing."""
    owner, role = GM(postgres()), f"guest_{secrets.token_hex(4)}"
    sql(owner, f"CREATE ROLE {role} LOGIN PASSWORD 'plain'")
    parts = urlsplit(owner.location)
    return lambda gm: GM(gm.location.replace(f"{parts.username}:{parts.password}", f"{role}:plain"))


def grants_until_it_works(owner, guest, line):
    """Do as each error says, and return what was granted."""
    granted = []
    while (outcome := guest.tries(line)).code:
        message = " ".join(outcome.err.split())
        assert "damaged" not in message
        grant = message[message.index("GRANT ") :]
        assert grant not in granted
        sql(owner, grant)
        granted.append(grant)
    return [grant.partition(' "')[0] for grant in granted]


def test_a_missing_grant_is_named(postgres, as_guest):
    owner = begun(postgres())
    assert grants_until_it_works(owner, as_guest(owner), "faction credit Valdor 5") == [
        "GRANT USAGE ON SCHEMA",
        "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA",
    ]
    assert "role that owns" in " ".join(as_guest(owner).tries("rebuild").err.split())


@pytest.mark.parametrize(
    ("setup", "grant"),
    [
        (["SELECT 1"], "GRANT CREATE ON DATABASE"),
        (["CREATE SCHEMA {}"], "GRANT USAGE, CREATE ON SCHEMA"),
        (
            ["CREATE SCHEMA {}", "GRANT USAGE ON SCHEMA {} TO public"],
            "GRANT USAGE, CREATE ON SCHEMA",
        ),
    ],
)
def test_so_is_the_grant_that_init_needs(postgres, as_guest, setup, grant):
    owner = GM(postgres())
    sql(owner, *(each.format(owner.location.partition("=")[2]) for each in setup))
    assert grants_until_it_works(owner, as_guest(owner), "init --start 1203-01-01") == [grant]


def test_a_role_that_may_only_read_can_read_without_the_caches(postgres, as_guest):
    owner = begun(postgres())
    schema = owner.location.partition("=")[2]
    sql(
        owner,
        f"GRANT USAGE ON SCHEMA {schema} TO public",
        f"GRANT SELECT ON ALL TABLES IN SCHEMA {schema} TO public",
        "DELETE FROM subjects",
    )
    assert len(as_guest(owner)("log --faction Valdor")["events"]) == 1


def test_a_url_may_name_several_hosts(postgres):
    gm = begun(postgres())
    parts = urlsplit(gm.location)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hosts = f"127.0.0.1:{closed.getsockname()[1]},127.0.0.1:{parts.port}"
        several = GM(gm.location.replace(f"127.0.0.1:{parts.port}", hosts))
        several("faction credit Valdor 5")
        with several.open() as campaign:
            assert campaign.label == several.location.replace(parts.password, "***")
    assert gm.treasury() == 5


@pytest.mark.parametrize(
    "place", ["127.0.0.1:x,127.0.0.1/war", "127.0.0.1,/war", "/war?host=127.0.0.1,::1&port=1,2,3"]
)
def test_a_bad_list_of_hosts_is_refused_without_its_password(place):
    outcome = GM(f"postgresql://gm:hunter2@{place}").tries("status")
    assert (outcome.code, "cannot be read" in outcome.err) == (1, True)
    assert "hunter2" not in outcome.err


def test_backups_go_to_the_users_data_folder_unless_another_is_named(
    postgres, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    gm = begun(postgres())
    gm(DAILY)
    backup = Path(run(gm, day(1)).backup)
    assert backup.parents[1] == tmp_path / "home/.local/share/warledger/backups"
    monkeypatch.setenv("WARLEDGER_BACKUPS", str(tmp_path / "safe"))
    backup = Path(run(gm, day(2)).backup)
    assert (backup.parents[1], GM(backup).date()) == (tmp_path / "safe", "1203-02-01")
    assert Path(run(gm, day(3), backup_folder=tmp_path / "own").backup).parents[1].name == "own"
    monkeypatch.setenv("WARLEDGER_BACKUPS", str(backup))
    assert "Name another folder in WARLEDGER_BACKUPS" in run(gm, day(4)).warnings[0]


def test_many_hosts_still_make_a_folder_name_that_fits(tmp_path):
    hosts = ",".join(f"{'long' * 15}-{nth}.invalid" for nth in range(5))
    folders = {
        backend_at(f"postgresql://{hosts}/war?schema={name}").backup_folder(tmp_path)
        for name in "ab"
    }
    assert len(folders) == 2
    assert all(len(folder.name) <= 255 for folder in folders)
