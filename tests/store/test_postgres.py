import secrets
import socket
from urllib.parse import urlsplit

import psycopg
import pytest

from ledger.store.locations import backend_at
from tests.gm import GM, warledger


def test_a_campaign_moves_to_postgresql_and_back_byte_for_byte(besieging, postgres, tmp_path):
    besieging("advance --years 2")
    besieging("export --format jsonl out.jsonl")
    hosted = GM(postgres())
    hosted.play("restore out.jsonl \n export --format jsonl back.jsonl")
    assert (tmp_path / "back.jsonl").read_bytes() == (tmp_path / "out.jsonl").read_bytes()
    home = GM("home.db")
    home("restore back.jsonl")
    assert home("advance --years 5")["events"] == hosted("advance --years 5")["events"]


def test_each_schema_is_a_campaign_whatever_its_name(postgres):
    first, second = (
        GM(postgres("Odd%20%22;%25s:name")),
        GM(postgres().replace("postgresql:", "postgres:")),
    )
    first("init --start 1203-01-01")
    second("init --start 1400-01-01")
    assert (first.date(), second.date()) == ("1203-01-01", "1400-01-01")
    assert first("rebuild")["entries"] == 1


def test_no_message_holds_the_password(postgres):
    url = postgres()
    password = urlsplit(url).password
    outcomes = [
        warledger("--campaign", url, "status", "--json"),
        warledger("--campaign", url.replace(password, password + "x"), "status"),
        warledger("--campaign", url, "demo", "--json"),
        warledger("schedule", "run", "--once", "--json", url, postgres()),
    ]
    assert [outcome.code for outcome in outcomes] == [1, 1, 0, 1]
    assert not any(password in outcome.out + outcome.err for outcome in outcomes)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://gm:hunter2@127.0.0.1:{port}/war",
        "postgresql://gm@127.0.0.1:{port}/war?password=hunter2",
        "postgresql://gm:x@hunter2@127.0.0.1:{port}/war",
        "postgresql://gm:hunter2@127.0.0.1:port/war",
        "postgresql:/gm:hunter2@127.0.0.1:{port}/war",
        "mysql://gm:hunter2@127.0.0.1:{port}/war",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_nor_does_one_about_a_url_that_leads_nowhere(url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = url.format(port=closed.getsockname()[1])
        outcomes = [warledger("--campaign", url, "status"), warledger("status", url)]
    assert [outcome.code for outcome in outcomes] == [1, 2]
    assert not any("hunter2" in outcome.out + outcome.err for outcome in outcomes)


def test_a_database_that_cannot_hold_every_name_is_refused(postgres):
    server, name = postgres().partition("?")[0], f"western_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING WIN1252 LOCALE 'C' TEMPLATE template0")
    outcome = GM(f"{server.rpartition('/')[0]}/{name}").tries("init --start 1203-01-01")
    assert (outcome.code, "WIN1252" in outcome.err) == (1, True)


def test_servers_that_are_named_in_the_query_have_backup_folders_of_their_own():
    urls = (f"postgresql:///wars?{place}" for place in ("host=a", "host=b", "host=b&port=1"))
    assert len({backend_at(url).backup_folder(None) for url in urls}) == 3
