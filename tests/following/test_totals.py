"""The example follower's totals are those of `status`, whatever is done to the past."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from examples import follower
from ledger import commands as c
from ledger.errors import Refused
from ledger.models import Correction
from tests.engine.wars import OPENING, fresh, moves, play

TRAVELS = (
    *("undo", "undo", "redo", "rewind", "cut", "drop", "insert", "amend"),
    *("fork", "switch", "elsewhere", "run", "tag", "merge", "keep"),
)
steps = st.lists(st.tuples(moves, st.sampled_from(TRAVELS), st.integers()), min_size=6, max_size=12)


def in_status(campaign):
    factions = campaign.status().factions
    return {f.name: {"treasury": f.treasury, "men": f.men} for f in factions if f.treasury or f.men}


def line_of(campaign):
    return [each.entry for each in reversed(campaign.entries(0, campaign.pulse())[0])]


def travel(campaign, how, command, chance):
    entry, timeline = chance.choice(line_of(campaign)), chance.choice(campaign.timeline_names())
    date = campaign.date_of(chance.randint(campaign.day_of(1), campaign.day_of()))
    match how:
        case "undo" | "redo":
            getattr(campaign, how)()
        case "rewind":
            campaign.rewind(chance.randint(len(OPENING), campaign.pulse()))
        case "cut":
            campaign.rewind(date)
        case "drop":
            campaign.correct(Correction(at=entry, drop=True))
        case "insert":
            campaign.correct(Correction(at=date, insert=command))
        case "amend":
            campaign.correct(Correction(at=2, changes=[("income", str(chance.randrange(10**6)))]))
        case "fork":
            campaign.fork(f"what-if {campaign.pulse()}", date)
        case "switch":
            campaign.switch(timeline)
        case "elsewhere":
            with campaign.on(timeline):
                campaign.execute(command)
        case "merge":
            campaign.fork(source := f"what-if {campaign.pulse()}", date)
            with campaign.on(source):
                campaign.execute(c.Credit(faction="Valdor", amount=500_000))
                campaign.execute(c.Advance(days=50))
            campaign.merge(source)
        case "keep":
            changes = [("men", str(chance.randint(300, 900)))]
            campaign.correct(Correction(at=6, changes=changes, keep_outcomes=True))
        case "run":

            def lines():
                campaign.execute(c.Advance(days=40))
                campaign.rewind(date)
                campaign.execute(command)
                return {}

            campaign.batch("run", lines)
        case "tag":
            campaign.tag(f"tag {campaign.pulse()}")


def wander(campaign, steps):
    """Yields after each command and each journey."""
    play(campaign, [*OPENING, c.Advance(days=100)])
    for command, how, seed in steps:
        with suppress(Refused):
            campaign.execute(command)
        yield
        with suppress(Refused):
            travel(campaign, how, command, Random(seed))
        yield


@settings(max_examples=8)
@given(steps)
def test_the_example_agrees_with_status_through_time_travel(blank_campaign, steps):
    with fresh(blank_campaign) as campaign:
        file = Path(campaign.label).with_name("totals.json")
        for _ in wander(campaign, steps):
            # It is stopped and started again after each document.
            while next(follower.keep_up(campaign, file, once=True), None) is not None:
                pass
            assert json.loads(file.read_text())["totals"] == in_status(campaign)


@settings(max_examples=6)
@given(steps)
def test_what_left_and_entered_is_the_line_and_each_faction_has_its_own_totals(
    blank_campaign, steps
):
    with fresh(blank_campaign) as campaign:
        list(wander(campaign, steps))
        updates, line = list(campaign.follow(once=True)), []
        assert [each["position"] for each in updates] == list(range(1, campaign.pulse() + 1))
        for update in updates:
            kept = len(line) - len(update["left"])
            assert line[kept:] == update["left"]
            line[kept:] = update["entered"]
        assert line == line_of(campaign)

        for faction in campaign.status("main").factions:
            totals = Counter()
            for update in campaign.follow(once=True, faction=faction.name):
                for key, count in (("retracted", totals.subtract), ("events", totals.update)):
                    for event in update[key]:
                        assert event["changes"].keys() <= {faction.name}
                        count(event["changes"].get(faction.name, {}))
            assert (totals["treasury"], totals["men"]) == (faction.treasury, faction.men)


def test_the_example_runs_as_a_program(valdor):
    valdor("advance --months 1")
    command = [sys.executable, follower.__file__, valdor.location, "totals.json", "--once"]
    last = subprocess.check_output(command).splitlines()[-1]
    assert json.loads(last) == {"Valdor": {"treasury": 100_000_000 - 500 * 12 * 100, "men": 500}}
