import json
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ledger.scheduler.passes import RunOptions
from tests.gm import GM, warledger

DAILY = "schedule add daily --cron @daily --since 2026-01-01T12:00 --months 1"


def day(number, hours=0):
    """The time of the daily schedule's tick of this number."""
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=number, hours=hours)


def run(gm, now, **options):
    with gm.open() as campaign:
        return campaign.run_schedules(now, RunOptions(**options))


def recently(days):
    return (datetime.now(UTC) - timedelta(days=days, hours=1)).isoformat()


def test_each_tick_is_applied_exactly_once(valdor):
    valdor(f"schedule add daily --every 1d --since {recently(3)} --months 1")
    assert valdor("schedule run --once --dry-run")["ticks"] == 3
    assert valdor("schedule list")["schedules"][0]["due"] == 3
    assert [valdor("schedule run --once")["ticks"] for _ in range(2)] == [3, 0]
    assert (valdor.date(), valdor.treasury()) == ("1203-04-01", 100_000_000 - 3 * 600_000)
    (schedule,) = valdor("schedule list")["schedules"]
    assert [each["date"] for each in schedule["past_runs"]] == [
        "1203-02-01",
        "1203-03-01",
        "1203-04-01",
    ]
    assert len(schedule["next_runs"]) == 3


@pytest.mark.parametrize(
    ("policy", "hours_late", "date"),
    [
        ("all", 5, "1203-05-01"),
        ("latest", 5, "1203-02-01"),
        ("none", 5, "1203-01-01"),
        ("none", 0.5, "1203-02-01"),
    ],
)
def test_catching_up_after_downtime(valdor, policy, hours_late, date):
    valdor(f"{DAILY} --catch-up {policy}")
    for _ in range(2):
        run(valdor, day(4, hours_late))
        assert valdor.date() == date
    assert [each.ticks for each in run(valdor, day(5)).runs] == [1]


@pytest.mark.parametrize(
    ("change", "date"),
    [("undo", "1203-02-01"), ("rewind 3", "1203-01-01"), ("correct 3 men=50", "1203-03-01")],
)
def test_old_ticks_do_not_fire_again(valdor, change, date):
    valdor(DAILY)
    run(valdor, day(2))
    valdor(change)
    assert run(valdor, day(2)).runs == []
    assert valdor.date() == date
    assert [each.ticks for each in run(valdor, day(3)).runs] == [1]


def test_a_schedule_belongs_to_its_timeline(valdor):
    valdor.play(
        f"timeline fork other \n --timeline other {DAILY} \n timeline fork third --at other"
    )
    run(valdor, day(1))
    dates = [valdor("status --at", name)["date"] for name in ("main", "other", "third")]
    assert dates == ["1203-01-01", "1203-02-01", "1203-01-01"]


def test_only_the_ticks_within_a_pause_are_dropped(valdor):
    valdor(DAILY)
    with valdor.open() as campaign:
        campaign.pause_schedule("Daily", day(1, 1))
        assert campaign.run_schedules(day(3)).runs == []
        campaign.resume_schedule("daily", day(4, 1))
        campaign.run_schedules(day(5))
        assert [each.due[:10] for each in campaign.schedules()[0].past_runs] == [
            "2026-01-02",
            "2026-01-06",
        ]


def test_a_removed_schedule_stops_and_frees_its_name(valdor):
    valdor(DAILY)
    valdor.is_refused(DAILY)
    valdor("schedule remove daily")
    assert run(valdor, day(2)).runs == []
    assert "no schedule" in valdor.is_refused("schedule pause daily")
    valdor(DAILY)


@pytest.fixture
def halted(valdor):
    valdor.play(
        f"advance --days 14 \n faction set Valdor treasury=700000 \n {DAILY} --stop-on-shortfall"
    )
    (halt,) = run(valdor, day(3)).runs
    assert (halt.halted, halt.date, halt.shortfalls[0].short) == (True, "1203-02-28", 500_000)
    return valdor


def test_a_halted_schedule_waits_for_the_gm_and_then_skips_no_month(halted):
    halted("faction credit Valdor 9000000")
    assert run(halted, day(3)).waiting == ["daily"]
    halted("schedule resume daily")
    run(halted, day(3))
    assert halted.date() == "1203-04-15"
    halted.has("Pikes", men=500)


def test_resumed_while_still_short_it_halts_again(halted):
    halted("schedule resume daily")
    assert run(halted, day(3)).runs[0].halted
    assert halted.date() == "1203-02-28"


def test_a_payday_that_the_gm_let_pass_is_not_paid_twice(halted):
    halted.play("advance --months 1 \n faction credit Valdor 9000000 \n schedule resume daily")
    run(halted, day(2))
    assert halted.date() == "1203-03-28"


def test_a_tick_and_its_events_are_one_transaction(valdor, monkeypatch):
    valdor(DAILY)
    with monkeypatch.context() as patched:
        patched.setattr("ledger.scheduler.steps.Ticked", None)
        with pytest.raises(TypeError):
            run(valdor, day(1))
    assert valdor.date() == "1203-01-01"
    run(valdor, day(1))
    assert valdor.date() == "1203-02-01"


def test_a_tick_that_the_rules_refuse_stays_due(besieging):
    besieging.play("dice set siege/1203/keep 16 \n region set Keep granary=no")
    besieging(DAILY.replace("--months", "--years"))
    assert "does not fit" in run(besieging, day(1)).errors[0]
    besieging("dice reroll siege/1203/keep")
    assert run(besieging, day(1)).runs[0].date == "1204-01-01"


def test_backups_rotate_and_are_made_only_when_something_is_due(valdor):
    valdor(DAILY)
    for number in (1, 2, 2, 3, 4, 4):
        run(valdor, day(number), keep_backups=2)
    backups = sorted(Path("campaign.db.backups").iterdir())
    assert [GM(backup).date() for backup in backups] == ["1203-03-01", "1203-04-01"]


def test_a_failed_backup_is_a_warning(valdor):
    valdor(DAILY)
    Path("campaign.db.backups").write_text("in the way")
    assert "No backup" in run(valdor, day(1)).warnings[0]
    assert valdor.date() == "1203-02-01"


def test_one_broken_campaign_does_not_stop_the_rest(valdor):
    valdor(f"schedule add daily --every 1d --since {recently(1)} --months 1")
    Path("broken.db").write_bytes(valdor.path.read_bytes()[:5000])
    outcome = warledger(
        "schedule", "run", "--once", "--json", "broken.db", "missing.db", valdor.location
    )
    assert (outcome.code, len(json.loads(outcome.out)["errors"])) == (3, 2)
    assert valdor.date() == "1203-02-01"


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_service_notices_a_new_schedule_logs_and_stops_on_a_signal(valdor, stop):
    command = [
        sys.executable,
        "-m",
        "ledger",
        "schedule",
        "run",
        "--poll",
        "0.1",
        "missing.db",
        valdor.location,
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        try:
            log = service.stderr.readline()
            valdor(f"schedule add daily --every 1d --since {recently(2)} --months 1")
            for _ in range(600):
                if valdor.date() == "1203-03-01":
                    break
                time.sleep(0.1)
        finally:
            service.send_signal(stop)
        log += service.stderr.read()
    assert service.returncode == 0
    assert "daily applied 2 ticks. The date is 1203-03-01." in log
    assert log.count("no campaign at missing.db") == 1
    assert log.endswith("Stopped.\n")
