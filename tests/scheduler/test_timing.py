from datetime import UTC, datetime
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from ledger.engine.schedule_records import ScheduleAdded
from ledger.scheduler.timing import times_after


def ticks(cron, start, zone="UTC", count=3):
    plan = ScheduleAdded(
        name="x",
        cron=cron,
        timezone=zone,
        since="",
        catch_up="all",
        stop_on_shortfall=False,
        wait_for_orders=False,
        private_summaries=False,
    )
    moment = datetime.fromisoformat(start)
    moment = moment.replace(tzinfo=moment.tzinfo or ZoneInfo(zone))
    return [at.astimezone(ZoneInfo(zone)) for at in islice(times_after(plan, moment), count)]


@pytest.mark.parametrize("zone", ["America/New_York", "Europe/Berlin", "Australia/Sydney"])
def test_ten_years_of_a_midnight_monthly_schedule_are_120_ticks(gm, zone):
    gm(f'schedule add monthly --cron "0 0 1 * *" --timezone {zone} --since 2014-12-15 --months 1')
    with gm.open() as campaign:
        campaign.run_schedules(datetime(2024, 12, 15, tzinfo=UTC))
        due = [run.due[:16] for run in campaign.schedules()[0].past_runs]
    assert due == [
        f"{year}-{month:02}-01T00:00" for year in range(2015, 2025) for month in range(1, 13)
    ]
    assert gm.date() == "1213-01-01"


@pytest.mark.parametrize(
    ("cron", "days"),
    [
        # 1 January 2030 is a Tuesday.
        ("0 18 * * 0", ["01-06", "01-13", "01-20"]),
        ("0 18 * * 7", ["01-06", "01-13", "01-20"]),
        ("0 18 * * FRI-SUN", ["01-04", "01-05", "01-06"]),
        ("0 18 9 * mon", ["01-07", "01-09", "01-14"]),
        ("0 18 */2 * mon", ["01-07", "01-21", "02-11"]),
        ("0 18 31 * *", ["01-31", "03-31", "05-31"]),
        ("0 18 30 2 mon", ["02-04", "02-11", "02-18"]),
        ("@monthly", ["02-01", "03-01", "04-01"]),
    ],
)
def test_days_mean_what_they_mean_in_cron(cron, days):
    assert [f"{at:%m-%d}" for at in ticks(cron, "2030-01-01")] == days


@pytest.mark.parametrize(
    ("cron", "start", "times"),
    [
        ("30 2 * * *", "2030-03-30T12:00", ["31 03:00+0200", "01 02:30+0200", "02 02:30+0200"]),
        ("30 2 * * *", "2030-10-26T12:00", ["27 02:30+0200", "28 02:30+0100", "29 02:30+0100"]),
        (
            "30 2 * * *",
            "2030-10-27T01:10+00:00",
            ["28 02:30+0100", "29 02:30+0100", "30 02:30+0100"],
        ),
        ("30 * * * *", "2030-03-31T01:00", ["31 01:30+0100", "31 03:30+0200", "31 04:30+0200"]),
        ("30 * * * *", "2030-10-27T01:45", ["27 02:30+0200", "27 02:30+0100", "27 03:30+0100"]),
    ],
)
def test_daylight_saving_neither_drops_nor_doubles_a_tick(cron, start, times):
    assert [f"{at:%d %H:%M%z}" for at in ticks(cron, start, "Europe/Berlin")] == times


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ('--cron "0 0 30 2 *" --months 1', "never fire"),
        ('--cron "0 0 31 4,6 *" --months 1', "never fire"),
        ('--cron "0 0 * *" --months 1', "five fields"),
        ('--cron "60 0 * * *" --months 1', "Bad minute"),
        ('--cron "*/0 0 * * *" --months 1', "Bad minute"),
        ("--cron @daily --timezone Europe/Berlim --months 1", 'Did you mean "Europe/Berlin"'),
        ("--cron @daily --timezone ../x --months 1", "no time zone"),
        ("--cron @daily --since 1203-01-01 --months 1", "no real-world time"),
        ("--cron @daily --since 1980-01-01 --months 1", "later --since"),
        ("--cron @daily --years 101", "at most 100 years"),
        ("--cron @daily --months 0", "at least 1"),
        ("--cron @daily", "exactly one of --days"),
        ("--every often --months 1", "no interval"),
        ("--months 1", "exactly one of --cron"),
    ],
)
def test_a_schedule_that_cannot_work_is_refused(gm, flags, cause):
    assert cause in gm.is_refused(f"schedule add bad {flags}")


def test_only_a_zone_that_every_machine_knows_is_kept(gm):
    add = "schedule add daily --cron @daily --days 1 --timezone"
    assert "time zone" in gm.is_refused(add, "localtime")
    gm(add, "europe/berlin")
    assert gm("schedule list")["schedules"][0]["timezone"] == "Europe/Berlin"
