"""What must hold on every database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ledger.commands import Credit, Debit
from ledger.store import schema
from ledger.store.locations import backend_at
from ledger.store.opening import open_log
from ledger.values.errors import Refused
from ledger.values.release import FORMAT
from tests.gm import GM
from tests.store.tampering import sql, without_guards


@pytest.fixture
def war(either, monkeypatch):
    """Two timelines, a correction, a tag, a key, a schedule that has ticked, and snapshots."""
    monkeypatch.setattr("ledger.engine.worlds.SNAPSHOT_EVERY", 10)
    Path("war.txt").write_text("""
        faction add Valdor --treasury 900000000000000 --key opening
        faction add Karsk
        unit raise Lanças --faction Valdor --men 500 --skill 12
        advance --years 2
        battle record Ford --loss Lanças=200
        tag ford
        timeline fork peace --at 1204-06-15
        --timeline peace advance --months 3
        correct 4 men=600
        schedule add monthly --cron @monthly --since 2020-01-15 --months 1
    """, encoding="utf-8")  # fmt: skip
    either("run war.txt")
    with either.open() as campaign:
        campaign.run_schedules(datetime(2020, 3, 2, tzinfo=UTC))
    return either


def answers(gm):
    questions = [
        "status",
        "status --at peace",
        "status --at 1203-07-04",
        "history Lanças",
        "log",
        "timeline list",
    ]
    schedules = [(each["name"], each["past_runs"]) for each in gm("schedule list")["schedules"]]
    return [gm(question) for question in questions], schedules


def test_the_same_commands_give_the_same_campaign(war):
    war.has("Lanças", men=500, wounded=0)
    assert war.treasury() == 900_000_000_000_000 - 24 * 720_000 - 2 * 600_000
    assert war("query", "SELECT count(*) FROM unit_months")["rows"] == [[27]]
    assert war("verify")["ok"]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET why = 'x'",
        "DELETE FROM entries WHERE number = 1",
        "UPDATE events SET body = '{}'",
        "DELETE FROM events",
        "UPDATE campaign SET seed = 'x'",
        "DELETE FROM campaign",
        "wholesale",
    ],
)
def test_the_database_itself_refuses_to_change_the_log(either, statement):
    if statement == "wholesale":
        postgres = "://" in either.location
        statement = (
            "TRUNCATE events"
            if postgres
            else "INSERT OR REPLACE INTO events VALUES (1, 1, '', 1, '')"
        )
    with pytest.raises(Exception, match="append-only"):
        sql(either, statement)


def test_the_migrations_make_the_tables_that_the_queries_expect(either):
    log = open_log(backend_at(either.location))
    with log.transaction():
        context = MigrationContext.configure(log.database.connection)
        differences = compare_metadata(context, [schema.LOG, schema.CACHES])
    log.database.close()
    assert [each for each in differences if each[0] != "remove_index"] == []


@pytest.mark.parametrize(
    ("tampering", "entry"),
    [
        (["UPDATE entries SET why = 'x' WHERE number = 3"], 3),
        (["UPDATE events SET body = replace(body, '500', '900') WHERE entry = 4"], 4),
        (["DELETE FROM entries WHERE number = 3"], 3),
        (["DELETE FROM events WHERE position = 9"], 5),
        (["UPDATE events SET entry = 2 WHERE position = 3"], 3),
        (
            [
                "UPDATE entries SET number = 1000 WHERE number = 2",
                "UPDATE entries SET number = 2 WHERE number = 3",
                "UPDATE entries SET number = 3 WHERE number = 1000",
            ],
            2,
        ),
        (["DELETE FROM entries WHERE number > 6", "DELETE FROM events WHERE entry > 6"], 7),
    ],
)
def test_verify_names_the_first_changed_missing_or_reordered_entry(war, tampering, entry):
    without_guards(war, *tampering)
    outcome = war.tries("verify")
    assert outcome.code == 1
    assert f"damaged: entry {entry} " in outcome.out
    assert war.tries("export whole.jsonl").code == 1
    assert not Path("whole.jsonl").exists()


def test_a_changed_seed_is_noticed_before_any_roll(war):
    without_guards(war, "UPDATE campaign SET seed = 'loaded'")
    assert "dice seed" in war.tries("verify").out
    assert "dice seed" in war.tries("advance --days 1").err


@pytest.mark.parametrize(
    "statements",
    [
        ["DELETE FROM snapshots", "DELETE FROM subjects"],
        ["DELETE FROM subjects WHERE position % 2 = 0"],
        ["DROP TABLE snapshots", "DROP TABLE subjects"],
        ["UPDATE snapshots SET edition = seal"],
    ],
)
def test_without_its_caches_every_answer_is_the_same(war, statements):
    before = answers(war)
    assert sql(war, "SELECT count(*) FROM snapshots") != [(0,)]
    sql(war, *statements)
    assert war("verify")["ok"]
    assert answers(war) == before
    assert sql(war, "SELECT count(*) FROM snapshots WHERE edition <> seal") != [(0,)]
    assert sql(war, "SELECT indexed FROM campaign") == [(True,)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET world = seal",
        "UPDATE snapshots SET position = position + 1",
        "INSERT INTO subjects VALUES (0, 3, 2)",
    ],
)
def test_a_wrong_cache_misleads_nobody_and_verify_finds_it(war, damage):
    before = answers(war)
    sql(war, damage)
    assert "`warledger rebuild` mends that" in war.tries("verify").out
    assert answers(war) == before
    war("rebuild")
    assert war("verify")["ok"]


def test_verify_finds_a_gap_in_the_index_that_no_trigger_saw(war):
    without_guards(war, "DELETE FROM subjects WHERE position = 9")
    assert "subject index is wrong" in war.tries("verify").out


@pytest.mark.parametrize("way", ["export --format jsonl", "backup"])
def test_a_copy_keeps_every_timeline_schedule_key_and_hash(war, new_location, way):
    war(way, "copy")
    restored = GM(new_location())
    restored("restore copy")
    assert answers(restored) == answers(war)
    assert restored("verify") == war("verify")
    assert restored("faction add Valdor --treasury 900000000000000 --key opening")["repeated"]
    assert "never overwritten" in restored.is_refused("restore copy")
    assert "never overwritten" in war.is_refused(way, "copy")


def test_a_backup_opens_as_it_is_and_is_whole_while_a_write_is_in_flight(war):
    before = answers(war)

    def work():
        writer.execute(Credit(faction="Karsk", amount=5))
        war("backup copy.db")

    with war.open() as writer:
        writer.batch("slow", work)
    assert answers(GM("copy.db")) == before
    assert GM("copy.db")("verify")["ok"]


@pytest.mark.parametrize("damage", ["cut", "changed", "newer", "rubbish"])
def test_a_bad_export_restores_nothing(war, new_location, damage):
    war("export whole.jsonl")
    lines = Path("whole.jsonl").read_text().splitlines()
    lines = {
        "cut": lines[:-1],
        "changed": [line.replace("Karsk", "Kursk") for line in lines],
        "newer": [lines[0].replace(f'format": {FORMAT}', 'format": 999'), *lines[1:]],
        "rubbish": [*lines[:3], "[1]", *lines[3:]],
    }[damage]
    Path("bad.jsonl").write_text("\n".join(lines))
    target = GM(new_location())
    assert target.tries("restore bad.jsonl").code == 1
    assert "no campaign" in target.tries("status").err


def test_racing_writers_each_decide_against_the_newest_head(either):
    either("faction add Valdor --treasury 25")

    def spend(_):
        spent = 0
        with either.open() as campaign:
            while True:
                try:
                    campaign.execute(Debit(faction="Valdor", amount=1))
                except Refused:
                    return spent
                spent += 1

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(spend, range(4))) == 25
    assert either.treasury() == 0
    assert either("verify")["entries"] == 27


def test_racing_workers_apply_each_tick_once(either):
    either.play(
        "faction add Valdor --income 1 \n schedule add hourly --every 1h --since 2026-01-01 --months 1"
    )
    barrier = threading.Barrier(4)

    def work(_):
        with either.open() as campaign:
            barrier.wait()
            done = campaign.run_schedules(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=24))
        return sum(run.ticks for run in done.runs)

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(work, range(4))) == 24
    assert (either.date(), either.treasury()) == ("1205-01-01", 24)


def test_a_writer_waits_for_the_lock_only_so_long_and_readers_not_at_all(either, monkeypatch):
    monkeypatch.setattr("ledger.values.limits.LOCK_WAIT_SECONDS", 1)
    seen = []
    with either.open() as holder:
        holder.batch(
            "slow", lambda: seen.extend([either.tries("faction add A"), either.tries("status")])
        )
    assert [outcome.code for outcome in seen] == [1, 0]
    assert "locked for 1 seconds" in seen[0].err


def test_a_campaign_from_a_newer_release_is_refused_untouched(either):
    sql(either, "UPDATE campaign SET format = 999", "DROP TABLE snapshots")
    assert "newer Warledger" in either.tries("status").err
    with pytest.raises(Exception, match="snapshots"):
        sql(either, "SELECT * FROM snapshots")
