"""A turn has one deadline. Unless a test says otherwise, it begins on Tuesday 1 January."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from signal import SIGKILL

import pytest

from ledger.engine.schedule_records import ScheduleExtended, Ticked
from ledger.scheduler.openings import opening_of
from tests.scheduler.club import BOTH, SUNDAYS, hand_in, in_rome, seated
from tests.scheduler.test_ticking import day, run

WEEKLY = "schedule add turn --every 7d --since 2026-01-01T00:00 --years 1 --wait-for-orders"
OPEN, WAITS, RESOLVED = "1203-01-01", "1203-12-31", "1204-01-01"


def said(hook):
    return [post["content"].replace("\\", "") for post in hook.posts]


@pytest.mark.parametrize(
    ("added", "due"),
    [
        ("01-01 12:00", "01-06 18:00"),
        ("01-03 06:00", "01-06 18:00"),
        ("01-03 06:01", "01-13 18:00"),
    ],
)
def test_the_deadline_is_the_first_time_that_is_half_a_period_ahead(club, added, due):
    assert (
        club.at(added)(f"{SUNDAYS} --grace 2d")["next"] == f"2030-{due.replace(' ', 'T')}:00+01:00"
    )
    assert club.due == due


def test_the_turn_waits_until_the_grace_ends(club):
    club(f"{SUNDAYS} --grace 2d")
    club.hand_in("Valdor")
    assert (club.due, club.grace_ends) == ("01-06 18:00", "01-08 18:00")
    times = "01-06 17:59", "01-06 18:00", "01-08 17:59", "01-08 18:00"
    assert club.looks(*times) == [OPEN, WAITS, WAITS, RESOLVED]
    assert club.answer["campaigns"][0]["runs"][0]["held"] == ["Karsk"]
    assert (club.due, club.grace_ends) == ("01-13 18:00", "01-15 18:00")


def test_a_stand_in_writes_when_the_grace_ends_and_the_tick_is_one_undo(club):
    club("state set Karsk temper=steady")
    club(f"{SUNDAYS} --grace 2d")
    club.hand_in("Valdor")
    assert club.looks("01-06 18:00", "01-08 18:00") == [WAITS, RESOLVED]
    assert club.answer["campaigns"][0]["runs"][0]["held"] == []
    assert len(club("log --type OrdersExplained")["events"]) == 1
    assert club("undo")["date"] == WAITS
    assert club("log --type OrdersExplained")["events"] == []


def test_a_stand_in_takes_the_peace_that_a_realm_left_open_at_the_last_deadline(club):
    club("state war Valdor Karsk")
    club("advance --years 1")
    club("state set Valdor temper=timid npc=yes")
    club(f"{SUNDAYS} --grace 2d")
    club.invite()
    club.hand_in("Karsk").at("01-06 18:00").look()
    assert [each.accept for each in club.desk().offers] == ["accept peace: Valdor, without terms"]
    club("state set Karsk temper=timid")
    club.looks("01-13 18:00", "01-15 18:00")
    assert (len(club.gm.events("PeaceMade")), club.desk().offers) == (1, [])


def test_a_late_sheet_ends_the_wait(club):
    club(f"{SUNDAYS} --grace 2d")
    club.hand_in("Valdor").at("01-06 18:00").look()
    assert club.at("01-07 09:00").hand_in("Karsk").look() == RESOLVED


@pytest.mark.parametrize("grace", ["", "--grace 2d"])
def test_a_turn_resolved_just_before_its_time_leaves_the_next_a_week(club, grace):
    club(f"{SUNDAYS} --when-ready {grace}")
    assert club.at("01-06 17:00").hand_in("Valdor").look() == OPEN
    assert club.at("01-06 17:01").hand_in("Karsk").look() == RESOLVED
    assert (club.due, club.at("01-06 18:00").look()) == ("01-13 18:00", RESOLVED)


@pytest.mark.parametrize(("when", "due"), [("01-02 10:06", "01-06"), ("01-03 10:06", "01-13")])
def test_a_turn_that_the_gm_opens_is_due_on_a_sunday(club, when, due):
    club(f"{SUNDAYS} --grace 2d")
    club.at(when)("advance --years 1")
    assert club.due == f"{due} 18:00"
    assert club.looks(f"{due} 17:59", f"{due} 18:00") == [RESOLVED, "1204-12-31"]


def test_a_turn_opened_while_a_pass_waits_for_the_lock_is_not_resolved_by_it(club):
    club(SUNDAYS)
    club.hand_in("Valdor").at("01-06 18:00")
    club.invite()
    club.at("01-13 18:00:05")("advance --years 1")
    assert run(club.gm, in_rome("01-13 18:00:01")).runs == []


def test_turns_that_end_by_grace_do_not_drift(club):
    club(f"{SUNDAYS} --grace 2d")
    for sunday in (6, 13, 20):
        assert club.due == f"01-{sunday:02} 18:00"
        club.looks(f"01-{sunday:02} 18:00:02", f"01-{sunday + 2:02} 18:10:02")
    assert club.gm.date() == "1206-01-01"


def test_a_pause_stops_the_grace(club):
    club(f"{SUNDAYS} --grace 2d")
    club.at("01-06 18:00").look()
    club.at("01-06 19:00")("schedule pause turn")
    club.at("01-21 19:00")("schedule resume turn")
    assert club.grace_ends == "01-23 18:00"
    assert club.looks("01-21 19:00", "01-23 17:59", "01-23 18:00") == [WAITS, WAITS, RESOLVED]


@pytest.mark.parametrize(
    ("resumed", "due"),
    [("01-05 12:00", "01-06"), ("01-11 18:00", "01-13"), ("01-11 18:01", "01-20")],
)
def test_a_deadline_within_a_pause_moves_so_that_the_time_left_is_kept(club, resumed, due):
    club(f"{SUNDAYS} --grace 2d")
    club.at("01-04 18:00")("schedule pause turn")
    assert club.due is None
    club.at(resumed)("schedule resume turn")
    assert club.looks(f"{due} 17:59", f"{due} 18:00") == [OPEN, WAITS]


def test_after_downtime_the_grace_begins_and_is_announced(club, hook):
    club(f"{SUNDAYS} --grace 2d --webhook-env WAR_HOOK")
    club.invite()
    assert club.at("02-01 09:00").desk().open
    assert club.look() == WAITS
    assert "orders of Valdor and Karsk, until 2030-02-03 09:00" in said(hook)[0]
    assert club.looks("02-03 08:59", "02-03 09:00", "02-03 18:00") == [WAITS, RESOLVED, RESOLVED]
    assert "next orders are due by 2030-02-10 18:00" in said(hook)[1]


@pytest.mark.parametrize(("flag", "on_monday"), [("", WAITS), ("--when-ready", RESOLVED)])
def test_an_extended_turn_waits_for_its_new_deadline(club, flag, on_monday):
    club(f"{SUNDAYS} --grace 2d {flag}")
    club.hand_in("Valdor").at("01-06 18:00").look()
    club("schedule extend turn 4d")
    assert (club.due, club.grace_ends) == ("01-10 18:00", "01-12 18:00")
    assert club.at("01-07 10:00").hand_in("Karsk").look() == on_monday
    assert club.looks("01-10 17:59", "01-10 18:00") == [on_monday, RESOLVED]


def test_an_extension_moves_one_deadline(club):
    club(f"{SUNDAYS} --grace 2d")
    club("schedule extend turn 1d")
    assert "due by 2030-01-08 06:00" in club.gm.reads("schedule extend turn 12h")
    assert club.hand_in(*BOTH).looks("01-08 05:59", "01-08 06:00") == [OPEN, RESOLVED]
    assert club.due == "01-13 18:00"


def test_an_extension_over_a_clock_change_keeps_the_hour_and_reminds_again(club, hook):
    club.at("03-19 12:00")(f"{SUNDAYS} --grace 2d --remind 1d --webhook-env WAR_HOOK")
    club.hand_in("Valdor").looks("03-23 17:59", "03-23 18:00", "03-23 23:00")
    club("schedule extend turn 1w")
    assert club.due == "03-31 18:00"
    club.looks("03-24 18:00", "03-30 18:00", "03-31 12:00")
    assert [post.splitlines()[1] for post in said(hook)] == [
        "Orders are due by 2030-03-24 18:00 UTC+01:00. Still missing: Karsk.",
        "Orders are due by 2030-03-31 18:00 UTC+02:00. Still missing: Karsk.",
    ]


def test_every_week_keeps_the_hour_over_a_clock_change(club):
    added = club.at("03-17 18:00")("schedule add turn --every 1w --timezone Europe/Rome --years 1")
    assert [each[5:16] for each in added["next_runs"]] == [
        "03-24T18:00",
        "03-31T18:00",
        "04-07T18:00",
    ]


def test_a_late_turn_leaves_the_next_a_full_deadline(club):
    club(f"{SUNDAYS} --wait-for-orders")
    club.invite()
    club.at("01-06 18:00").look()
    assert club.at("01-18 12:00").hand_in(*BOTH).look() == RESOLVED
    assert (club.due, club.desk().overdue, club.desk().open) == ("01-27 18:00", False, True)


@pytest.mark.parametrize(
    ("players", "date"), [("none", "1207-01-01"), ("links", RESOLVED), ("sheets", RESOLVED)]
)
def test_downtime_resolves_one_turn_where_there_are_players(club, players, date):
    club(SUNDAYS)
    {"none": club.look, "links": club.invite, "sheets": lambda: club.hand_in("Karsk")}[players]()
    assert club.looks("01-28 09:00", "01-28 09:10") == [date, date]


def test_a_table_that_has_sent_sheets_once_has_players(club):
    club(SUNDAYS)
    assert club.hand_in("Karsk").looks("01-06 18:00", "02-04 09:00") == [RESOLVED, "1205-01-01"]


def test_monthly_upkeep_with_players_catches_up_to_the_new_year(club):
    club('schedule add upkeep --on "daily 18:00" --timezone Europe/Rome --months 1')
    club.invite()
    assert club.due == "01-12 18:00"
    assert club.looks("01-04 18:00", "02-01 09:00", "02-01 18:00") == [
        "1203-05-01",
        RESOLVED,
        "1204-02-01",
    ]
    assert club.due == "02-12 18:00"


def test_months_that_the_gm_lets_pass_bring_the_deadline_no_nearer(club):
    club('schedule add turn --on "daily 18:00" --timezone Europe/Rome --months 1 --grace 1h')
    club("advance --months 11")
    assert club.hand_in(*BOTH).looks("01-12 17:59", "01-12 18:00") == ["1203-12-01", RESOLVED]


def test_a_turn_that_catches_up_nothing_is_due_at_the_next_time(club):
    club(f"{SUNDAYS} --grace 2d --catch-up none")
    assert (club.at("01-07 09:00").look(), club.due) == (OPEN, "01-13 18:00")


def test_a_new_schedule_publishes_each_turn(club):
    club.invite()
    club(f"{SUNDAYS} --grace 2d")
    club.looks("01-06 18:00", "01-08 18:00")
    assert (club.desk().turn, club.desk().open) == (1204, True)


def test_without_publishing_no_deadline_runs_until_the_gm_publishes(club):
    club.invite()
    club(f"{SUNDAYS} --grace 2d --no-publish")
    assert (
        club.looks("01-06 18:00", "01-08 18:00", "01-13 18:00", "02-01 09:00")[1:] == [RESOLVED] * 3
    )
    assert (club.due, club.sheet["state"]) == (None, "waiting for the GM")
    assert "players publish" in club.answer["campaigns"][0]["held_up"][0]
    club("players publish")
    assert (club.due, club.sheet["state"]) == ("02-10 18:00", "active")
    club.at("02-09 12:00")("faction credit Karsk 5")
    club("players publish")
    assert club.due == "02-10 18:00"


def test_a_publishing_schedule_opens_a_turn_that_the_gm_left_unpublished(club):
    club.invite()
    club(f"{SUNDAYS} --grace 2d")
    club.at("01-02 10:00")("advance --years 1")
    assert (club.at("01-06 17:59").look(), club.desk().turn) == (RESOLVED, 1203)
    assert (club.at("01-06 18:00").look(), club.desk().turn) == (RESOLVED, 1204)
    assert club.due == "01-13 18:00"


def test_a_what_ifs_schedule_neither_publishes_nor_waits_for_the_players(club):
    club.invite()
    club("timeline fork other")
    club(f"--timeline other {SUNDAYS}")
    club.at("01-14 09:00").look()
    assert (club("status --at other")["date"], club.desk().turn) == ("1205-01-01", 1203)


def test_a_faction_with_no_land_and_no_men_is_not_waited_for(club):
    club.gm.play("""
        faction add Ghost
        faction add Band
        unit raise Swords --faction Band --men 10 --skill 10 --free
    """)
    assert club("turn status")["missing"] == ["Valdor", "Karsk", "Band"]
    club(f"{SUNDAYS} --wait-for-orders")
    assert club.hand_in(*BOTH, "Band").at("01-06 18:00").look() == RESOLVED


@pytest.mark.parametrize("back", ["undo", "rewind 1203-06-01"])
def test_a_reopened_turn_gets_a_new_deadline_and_does_not_go_early(club, back):
    club(f"{SUNDAYS} --when-ready")
    club("schedule extend turn 3w")
    assert club.at("01-02 09:00").hand_in(*BOTH).look() == RESOLVED
    club.at("01-05 09:00")(back)
    assert club.due == "01-13 18:00"
    assert [date[:4] for date in club.looks("01-06 18:00", "01-13 18:00")] == ["1203", "1204"]


def test_undoing_a_tick_that_waits_reopens_the_turn(club):
    club(f"{SUNDAYS} --grace 2d")
    club.at("01-06 18:00").look()
    club.at("01-07 09:00")("undo")
    assert club.looks("01-07 09:00", "01-08 18:00", "01-13 18:00") == [OPEN, OPEN, WAITS]
    assert (club.due, club.grace_ends) == ("01-13 18:00", "01-15 18:00")


def test_undoing_the_end_of_a_grace_takes_the_holding_back_too(club):
    club(f"{SUNDAYS} --grace 2d")
    club.hand_in("Valdor").looks("01-06 18:00", "01-08 18:00")
    club("undo")
    assert (club("turn status")["missing"], club.due) == (["Karsk"], "01-13 18:00")
    assert club.hand_in("Karsk").looks("01-13 17:59", "01-13 18:00") == [WAITS, RESOLVED]


@pytest.mark.parametrize(
    "acts",
    [
        "advance --days 3 \n undo",
        "correct 2 treasury=5",
        "timeline fork other \n --timeline other faction credit Karsk 5 \n timeline merge other",
        'schedule set turn on="Friday 21:00"',
        'schedule set turn on="Saturday 21:00" grace=1h',
    ],
)
def test_nothing_else_moves_a_deadline(club, acts):
    club(f"{SUNDAYS} --grace 2d")
    club.hand_in(*BOTH).at("01-06 18:00").look()
    club.hand_in(*BOTH).at("01-12 12:00").gm.play(acts)
    assert club.due == "01-13 18:00"
    assert club.looks("01-13 17:59", "01-13 18:00") == [RESOLVED, "1205-01-01"]


def test_when_ready_does_not_run_away_with_no_players(gm):
    gm(f"{WEEKLY} --when-ready")
    dates = [run(gm, day(n), keep_backups=0) and gm.date() for n in (1, 7, 8)]
    assert dates == [OPEN, RESOLVED, RESOLVED]


def test_what_format_2_recorded_still_counts(club):
    """It gave an extension only in seconds, and counted a week as 168 hours."""
    club.at("10-13 18:00")("schedule add turn --every 1w --timezone Europe/Rome --years 1")
    own = {"name": "turn", "schedule": club.sheet["id"]}
    with club.gm.open() as campaign, campaign._engine.log.writing():
        tick = Ticked(**own, due="2030-10-27T16:00:00+00:00", ticks=2, outcome="skipped")
        campaign._engine.writer("main").note(tick, topic=f"ticks:{own['schedule']}")
    assert club.at("10-27 18:30").look() == OPEN
    club("schedule remove turn")
    own["schedule"] = club(f"{SUNDAYS} --grace 1h")["entry"]
    with club.gm.open() as campaign, campaign._engine.log.writing():
        extension = ScheduleExtended(**own, at="2030-10-27T18:00:00+00:00", turn=1203, seconds=7200)
        campaign._engine.writer("main").note(extension, topic="schedules")
    assert club.due == "11-03 20:00"


def test_a_turn_that_another_resolves_while_the_deadline_is_read_does_no_harm(club, monkeypatch):
    club(f"{SUNDAYS} --grace 2d")

    def overtaken(*arguments):
        club("advance --years 1")
        return opening_of(*arguments)

    monkeypatch.setattr("ledger.scheduler.deadlines.opening_of", overtaken)
    with club.gm.open() as campaign:
        deadline = campaign.deadline()
    assert (deadline.turn, deadline.due[5:16]) == (1203, "01-06T18:00")


STAGES = ((day(6), "reminded"), (day(30), "waiting_for"), (day(32), "held"))


def test_racing_workers_remind_once_announce_once_and_resolve_once(either):
    seated(either)(f"{WEEKLY} --grace 2d --remind 1d")
    with ThreadPoolExecutor(4) as workers:
        for now, field in STAGES:
            passes = workers.map(lambda at: run(either, at, keep_backups=0), [now] * 4)
            named = [name for done in passes for each in done.runs for name in getattr(each, field)]
            assert named == ["Valdor", "Karsk"]
    assert either.date() == RESOLVED


# One process forks a worker for each kill, which saves starting Python a dozen times.
KILLER = """
import os, signal, sys
from datetime import datetime
from itertools import count
from ledger import Campaign
from ledger.models import RunOptions
from ledger.store.log import Log

def look(now, dies_at):
    put, appended = Log.put, count(1)
    def put_and_die(*arguments):
        put(*arguments)
        if next(appended) == dies_at:
            os.kill(os.getpid(), signal.SIGKILL)
    Log.put = put_and_die
    with Campaign.open(sys.argv[1]) as campaign:
        done = campaign.run_schedules(datetime.fromisoformat(now), RunOptions(keep_backups=0))
    os._exit(len(done.errors))

for now in sys.argv[2:]:
    for dies_at in count(1):
        code = os.waitstatus_to_exitcode(os.waitpid(os.fork() or look(now, dies_at), 0)[1])
        print(code)
        if code >= 0:
            break
"""


def test_a_kill_after_any_entry_of_a_turn_loses_and_repeats_nothing(either):
    seated(either)(f"{WEEKLY} --grace 2d --remind 1d")
    hand_in(either, "Valdor")
    times = [now.isoformat() for now, _ in STAGES]
    words = [sys.executable, "-u", "-c", KILLER, either.location, *times]
    codes = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    # A reminder; an advance and its tick; a holding, an advance, its tick and the times skipped.
    assert list(map(int, codes)) == [code for n in (1, 2, 4) for code in (*[-SIGKILL] * n, 0)]
    with either.open() as campaign:
        (sheet,) = campaign.schedules(day(32))
    assert [(each.outcome, each.date) for each in sheet.past_runs] == [
        ("waiting for orders", WAITS),
        ("applied", RESOLVED),
        ("skipped", RESOLVED),
    ]
    # Day 32 is three days before a time of the schedule, and ten before the next.
    assert (sheet.deadline.due, either("verify")["ok"]) == (day(42).isoformat(), True)


def test_what_has_no_deadline_is_refused(gm):
    assert "a year at most" in gm.is_refused("schedule add x --every 1d --years 2 --grace 1h")
    assert "no interval" in gm.is_refused("schedule add x --every 1d --years 1 --remind soon")
    gm.play(f"schedule add upkeep --every 1d --days 1 \n {WEEKLY}")
    assert "no deadline" in gm.is_refused("schedule extend upkeep 1d")
    assert "1,000 days" in gm.is_refused("schedule extend turn 9999w")
