"""The order in which players' requests are answered."""

import asyncio

import pytest
from anyio.from_thread import start_blocking_portal

from ledger.web.throttle import Throttle


def steps_of_two(head_start, first_fails=False):
    """A sheet that takes many turns of the event loop, and a page asked for just after it."""
    steps, throttle = [], Throttle(head_start)

    async def request(lane, invitation, length):
        async with throttle.turn(lane, invitation):
            steps.append(f"{lane} begins")
            for _ in range(length):
                await asyncio.sleep(0)
            steps.append(f"{lane} ends")
            if first_fails and invitation == 1:
                raise ValueError

    async def both():
        requests = request("writing", 1, 50), request("reading", 2, 1)
        await asyncio.wait_for(asyncio.gather(*requests, return_exceptions=True), 5)

    # In a thread of its own, since Playwright may have left its loop running in this one.
    with start_blocking_portal() as portal:
        portal.call(both)
    return steps


@pytest.mark.parametrize("first_fails", [False, True])
def test_requests_go_in_single_file(first_fails):
    steps = steps_of_two(60, first_fails)
    assert steps == ["writing begins", "writing ends", "reading begins", "reading ends"]


def test_one_that_outlasts_its_head_start_holds_nobody_up():
    assert steps_of_two(0) == ["writing begins", "reading begins", "reading ends", "writing ends"]
