from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.scheduler.test_ticking import day, run

WEEKLY = "schedule add turn --every 7d --since 2026-01-01T00:00 --years 1 --wait-for-orders"


@pytest.fixture
def table(gm):
    return seated(gm)


def seated(gm):
    gm.play("""
        faction add Valdor
        faction add Karsk
        region add Vale --owner Valdor
        region add Moor --owner Karsk
    """)
    return gm


def hand_in(gm, *factions):
    for faction in factions:
        Path("sheet.txt").write_text(f"faction: {faction}\nturn: {gm.date()[:4]}\npass\n")
        gm("orders submit sheet.txt")


def dates(gm, *moments):
    return [run(gm, moment, keep_backups=0) and gm.date() for moment in moments]


def deadline(gm, now):
    with gm.open() as campaign:
        found = campaign.deadline(now)
    return tuple(datetime.fromisoformat(each) for each in (found.due, found.grace_ends))


def test_the_turn_waits_until_the_grace_ends(table):
    table(f"{WEEKLY} --grace 2d")
    hand_in(table, "Valdor")
    assert deadline(table, day(1)) == (day(7), day(9))
    assert dates(table, day(7, -1), day(7), day(9, -1)) == ["1203-01-01", *["1203-12-31"] * 2]
    (ended,) = run(table, day(9)).runs
    assert (table.date(), ended.held) == ("1204-01-01", ["Karsk"])
    assert deadline(table, day(9)) == (day(14), day(16))


def test_a_late_sheet_ends_the_wait(table):
    table(f"{WEEKLY} --grace 2d")
    hand_in(table, "Valdor")
    run(table, day(7))
    hand_in(table, "Karsk")
    assert dates(table, day(8)) == ["1204-01-01"]


@pytest.mark.parametrize("step", ["--years 1", "--months 1 --every 14h"])
def test_downtime_resolves_one_turn(table, step):
    table(f"{WEEKLY.replace('--years 1', step)} --grace 2d")
    assert dates(table, day(40), day(40, 1)) == ["1204-01-01"] * 2


def test_after_downtime_the_players_get_a_full_period_and_then_the_old_times_return(table):
    table(f"{WEEKLY} --grace 2d")
    run(table, day(40))
    assert deadline(table, day(40)) == (day(45), day(47))
    hand_in(table, "Valdor", "Karsk")
    assert dates(table, day(42), day(45)) == ["1204-01-01", "1205-01-01"]
    assert deadline(table, day(45)) == (day(50), day(52))
    hand_in(table, "Valdor", "Karsk")
    run(table, day(50))
    assert deadline(table, day(50)) == (day(56), day(58))


def test_a_turn_that_the_gm_resolves_opens_a_full_period_too(table):
    now = datetime.now(UTC)
    since = (now - timedelta(days=6)).isoformat()
    table(f"schedule add turn --every 7d --since {since} --years 1 --grace 1h")
    table("advance --years 1")
    days = [now + timedelta(days=n, hours=h) for n, h in ((2, 0), (7, -0.5), (7, -0.4), (7, 1))]
    assert dates(table, *days) == ["1204-01-01", "1204-12-31", "1204-12-31", "1205-01-01"]


def test_when_ready_goes_at_once_but_not_again_after_an_undo(table):
    table(f"{WEEKLY} --when-ready")
    hand_in(table, "Valdor")
    assert dates(table, day(1)) == ["1203-01-01"]
    hand_in(table, "Karsk")
    assert dates(table, day(2), day(3)) == ["1204-01-01"] * 2
    table("undo")
    assert dates(table, day(4), day(7)) == ["1203-01-01", "1204-01-01"]


def test_when_ready_does_not_run_away_with_no_players(gm):
    gm(f"{WEEKLY} --when-ready")
    assert dates(gm, day(1), day(7), day(8)) == ["1203-01-01", "1204-01-01", "1204-01-01"]


def test_an_extension_moves_one_deadline(table):
    table.play(f"{WEEKLY} --grace 2d \n schedule extend turn 1d")
    assert dates(table, day(7), day(8)) == ["1203-01-01", "1203-12-31"]
    assert "2026-01-13 00:00" in table.reads("schedule extend turn 2d")
    assert dates(table, day(12, -1)) == ["1203-12-31"]
    hand_in(table, "Valdor", "Karsk")
    run(table, day(12))
    # Only the full period still shows, and after that turn nothing does.
    assert deadline(table, day(12)) == (day(17), day(19))


def test_those_missing_are_reminded_once_a_turn(table, hook):
    table(f"{WEEKLY} --grace 2d --remind 1d --webhook-env WAR_HOOK")
    hand_in(table, "Valdor")
    dates(table, day(6, -1), day(6), day(6, 5))
    (reminder,) = (post["content"].replace("\\", "") for post in hook.posts)
    assert ("Karsk" in reminder, "Valdor" in reminder, "08 00:00" in reminder) == (
        True,
        False,
        True,
    )
    hand_in(table, "Karsk")
    assert run(table, day(7)).runs[0].reminded == []
    assert run(table, day(13)).runs[0].reminded == ["Valdor", "Karsk"]


def test_racing_workers_remind_once_and_resolve_once(either):
    seated(either)(f"{WEEKLY} --grace 2d --remind 1d")
    with ThreadPoolExecutor(4) as workers:
        for now, field in ((day(6), "reminded"), (day(30), "held")):
            passes = workers.map(lambda at: run(either, at, keep_backups=0), [now] * 4)
            named = [name for done in passes for each in done.runs for name in getattr(each, field)]
            assert named == ["Valdor", "Karsk"]
    assert either.date() == "1204-01-01"


def test_what_has_no_deadline_is_refused(table):
    assert "a year at most" in table.is_refused("schedule add x --every 1d --years 2 --grace 1h")
    assert "no interval" in table.is_refused("schedule add x --every 1d --years 1 --remind soon")
    table.play(f"schedule add upkeep --every 1d --days 1 \n {WEEKLY}")
    assert "no deadline" in table.is_refused("schedule extend upkeep 1d")
    assert "1,000 days" in table.is_refused("schedule extend turn 9999w")
