"""Whatever the GM does, and however seldom the scheduler looks."""

import random
from contextlib import suppress
from datetime import datetime, timedelta

import pytest

from ledger.commands import Advance, Credit, SubmitOrders
from ledger.errors import Refused
from ledger.models import RunOptions
from tests.scheduler.club import BOTH, SUNDAYS

HALF_A_WEEK = timedelta(days=3.5)
FLAGS = ("", "--grace 2d --remind 1d", "--wait-for-orders", "--grace 5d --no-publish")


@pytest.mark.parametrize("seed", range(len(FLAGS)))
def test_a_deadline_stands_and_no_turn_is_resolved_before_it(club, seed):
    chance = random.Random(seed)
    club.invite()
    club(f"{SUNDAYS} {FLAGS[seed % len(FLAGS)]}")
    with club.gm.open() as campaign:

        def hand_in():
            sheet = f"faction: {chance.choice(BOTH)}\nturn: {campaign.world().year}\npass\n"
            campaign.execute(SubmitOrders(sheet=sheet))

        def look():
            assert campaign.run_schedules(options=RunOptions(keep_backups=0)).errors == []

        def pause_a_while():
            campaign.pause_schedule("turn")
            club.now += timedelta(hours=chance.randrange(300))
            campaign.resume_schedule("turn")

        def standing():
            deadline = campaign.deadline()
            return campaign.world().year, deadline and datetime.fromisoformat(deadline.due)

        harmless = [hand_in, hand_in, look, look, look, campaign.publish_to_players]
        harmless.append(lambda: campaign.execute(Credit(faction="Karsk", amount=1)))
        delaying = [pause_a_while, lambda: campaign.extend_schedule("turn", "2d")]
        others = [campaign.undo, lambda: campaign.execute(Advance(years=1))]
        resolved = 0
        for step in range(80):
            club.now += timedelta(minutes=chance.choice((1, 600, 3_000, 20_000)))
            (turn, due), act = standing(), chance.choice(harmless * 2 + delaying + others)
            with suppress(Refused):
                act()
            new_turn, new_due = standing()
            if act is look and new_turn != turn:
                resolved += 1
                assert (new_turn, due <= club.now) == (turn + 1, True), step
            if new_due and (new_turn != turn or not due):
                assert new_due - club.now >= HALF_A_WEEK, step
            elif due and act in harmless and new_turn == turn:
                assert new_due == due, step
            elif due and act in delaying:
                assert new_due >= due, step
        assert resolved
