"""Saying when, reading it back, changing it, and what this computer keeps."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.scheduler.host import discords_own
from ledger.values.errors import Refused
from tests.gm import GM
from tests.hooks import SECRET
from tests.scheduler.club import BOTH, SUNDAYS


@pytest.mark.parametrize(
    ("on", "times", "sentence"),
    [
        ("Sunday 20:00", "01-06T20:00 01-13T20:00", "Each Sunday at 20:00"),
        ("every SUNDAYS at 8 PM", "01-06T20:00 01-13T20:00", "Each Sunday at 20:00"),
        ("Fri,Tues 12:30am", "01-04T00:30 01-08T00:30", "Each Tuesday and Friday at 00:30"),
        ("sat-mon 9.15", "01-05T09:15 01-06T09:15", "Each Monday, Saturday and Sunday at 09:15"),
        ("daily 12pm", "01-02T12:00 01-03T12:00", "Each day at 12:00"),
        ("1st 09:00", "02-01T09:00 03-01T09:00", "On the 1st of each month at 09:00"),
        (
            "2nd and 13th 9:00",
            "01-02T09:00 01-13T09:00",
            "On the 2nd and 13th of each month at 09:00",
        ),
    ],
)
def test_a_time_is_said_as_a_gm_says_it(club, on, times, sentence):
    added = club(f'schedule add turn --on "{on}" --timezone Europe/Rome --years 1')
    assert [each[5:16] for each in added["next_runs"][:2]] == times.split()
    assert added["sentence"] == f"{sentence}, Rome time, the turn is resolved and published."


@pytest.mark.parametrize(
    ("on", "cause"),
    [
        ("Sunday", "time of day"),
        ("Sunday 8", "time of day"),
        ("Sunday 24:00", "time of day"),
        ("Sunday 13pm", "time of day"),
        ("Sunday 20:60", "time of day"),
        ("20:00", "either weekdays or days"),
        ("1st Sunday 20:00", "either weekdays or days"),
        ("every other Sunday 20:00", '"other" is no day'),
        ("31st 09:00", "Not every month"),
    ],
)
def test_a_time_that_could_be_misread_is_refused(gm, on, cause):
    assert cause in gm.is_refused("schedule add turn --years 1 --on", on)


@pytest.mark.parametrize(
    ("flags", "sentence"),
    [
        (
            '--cron "0 20 * * 7" --timezone Europe/Rome --years 1 --grace 2d',
            "Each Sunday at 20:00, Rome time, the turn is resolved and published. "
            "Late players get 2 days more.",
        ),
        (
            "--every 90m --months 3 --no-publish --timezone America/New_York",
            "Every 90 minutes, New York time, 3 months of the game pass.",
        ),
        (
            '--cron "0 18 9 * mon" --days 1',
            'At the times of the cron line "0 18 9 * mon", UTC, 1 day of the game passes and is '
            "published.",
        ),
    ],
)
def test_a_schedule_is_shown_as_a_sentence(gm, flags, sentence):
    assert sentence in gm.reads(f"schedule add turn {flags}")
    assert sentence in gm.reads("schedule list")


def test_the_zone_is_the_computers_and_is_then_kept(gm):
    words = [sys.executable, "-m", "ledger", "schedule", "add", "turn", "--years", "1", "--on"]
    in_tokyo = os.environ | {"TZ": "Asia/Tokyo"}
    answer = subprocess.run([*words, "Sun 20:00"], env=in_tokyo, capture_output=True, check=True)
    assert b"Asia/Tokyo" in answer.stdout
    assert gm("schedule set turn grace=1d")["next"].endswith("T20:00:00+09:00")


def test_a_changed_schedule_keeps_its_past_and_takes_new_times_from_the_next_turn(club):
    club(f"{SUNDAYS} --grace 2d --remind 1d")
    club.hand_in(*BOTH).at("01-06 18:00").look()
    changed = club('schedule set TURN on="Friday 21:00" grace=3d remind= publish=no name=war')
    assert changed["sentence"] == (
        "Each Friday at 21:00, Rome time, the turn is resolved. Late players get 3 days more."
    )
    assert [each[5:16] for each in changed["next_runs"][:2]] == ["01-13T18:00", "01-18T21:00"]
    club.hand_in(*BOTH).at("01-13 18:00").look()
    assert (club.sheet["name"], len(club.sheet["past_runs"]), club.due) == ("war", 2, "01-18 21:00")


def test_new_times_make_no_ticks_due_in_the_past(club):
    club('schedule add upkeep --on "1st 09:00" --months 1')
    club.at("01-20 12:00")("schedule set upkeep every=1d days=7")
    assert club.looks("01-21 11:59", "01-21 12:00") == ["1203-01-01", "1203-01-08"]


def test_a_change_that_is_none_or_that_cannot_work_writes_nothing(gm):
    gm.play(f"{SUNDAYS} --grace 2d \n schedule add other --every 1d --days 1")
    assert gm("schedule set turn grace=48h")["entry"] is None
    assert 'Did you mean "grace"' in gm.is_refused("schedule set turn grase=1d")
    assert "exists already" in gm.is_refused("schedule set turn name=Other")
    assert "a year at most" in gm.is_refused("schedule set turn years=2")
    assert "exactly one of" in gm.is_refused("schedule set turn on=")


def test_a_reminder_with_no_webhook_is_warned_of(gm):
    assert "nowhere to post" in gm(f"{SUNDAYS} --remind 1d")["warnings"][0]
    assert gm("schedule set turn webhook-env=WAR_HOOK")["warnings"] == []


def test_a_due_schedule_that_nothing_has_run_is_not_active(club):
    club(SUNDAYS)
    assert (club.at("01-06 17:59").sheet["state"], club.gm.tries("status").err) == ("active", "")
    assert club.at("01-06 18:00").sheet["state"] == "overdue"
    for command in ("status", "turn status"):
        assert "turn is due, and nothing has run it" in club.gm.tries(command).err
    club.look()
    assert (club.sheet["state"], club.gm.tries("status").err) == ("active", "")


@pytest.mark.parametrize(
    "address",
    [
        "https://discord.com/api/webhooks/123/aB-c_9",
        "https://canary.discordapp.com/api/v10/webhooks/123/abc?thread_id=7",
    ],
)
def test_discords_own_addresses_are_taken(address):
    assert discords_own(f" {address}\n") == address


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"http://discord.com/api/webhooks/1/{SECRET}",
        f"https://discord.com.example.invalid/api/webhooks/1/{SECRET}",
        f"https://discord.com@example.invalid/api/webhooks/1/{SECRET}",
        f"https://discord.com:8443/api/webhooks/1/{SECRET}",
        f"https://discord.com/channels/1/{SECRET}",
    ],
)
def test_any_other_is_refused_and_not_repeated(address):
    with pytest.raises(Refused) as refusal:
        discords_own(address)
    assert SECRET not in str(refusal.value)


def test_a_saved_webhook_is_its_owners_alone_and_no_copy_has_it(
    club, hook, pasted_hook, monkeypatch
):
    club(SUNDAYS)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{pasted_hook}\n"))
    shown = club.gm.reads("schedule webhook turn") + club.gm.reads("schedule webhook turn --test")
    copy = GM(shutil.copyfile(club.gm.path, "copy.db"))
    club.at("01-06 18:00").look()
    copy("schedule run --once")
    assert ["test" in post["content"] for post in hook.posts] == [True, False]

    (file,) = (
        path
        for path in Path().rglob("*")
        if path.is_file() and SECRET.encode() in path.read_bytes()
    )
    assert (file.parent.name, file.stat().st_mode & 0o777) == ("home", 0o600)
    assert SECRET not in shown + club.gm.reads("schedule list --json") + club.gm.reads("log")
    club("schedule remove turn --dry-run")
    assert file.exists()
    club("schedule remove turn")
    assert not file.exists()
