"""How much of a server one token gets, so that nobody is starved."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from ledger.values.limits import PLAYER_READS_A_MINUTE, PLAYER_WRITES_A_MINUTE
from ledger.web.access import Lane

_RATES = {
    "reading": RateLimitItemPerMinute(PLAYER_READS_A_MINUTE),
    "writing": RateLimitItemPerMinute(PLAYER_WRITES_A_MINUTE),
}
# Threads hand the interpreter over at every query, so requests that overlap all finish later than
# they would in single file. One that takes longer than this is joined by the next.
HEAD_START_SECONDS = 0.25


class Throttle:
    def __init__(self, head_start: float) -> None:
        self._head_start, self._ahead = head_start, asyncio.Lock()
        self._counts = FixedWindowRateLimiter(MemoryStorage())
        # Players wait here, where they hold no thread, and they leave the GM a campaign to use.
        self._lanes = {"reading": asyncio.Semaphore(4), "writing": asyncio.Semaphore(1)}
        self._own = defaultdict[tuple[Lane, int], asyncio.Lock](asyncio.Lock)

    def allows(self, lane: Lane, invitation: int) -> bool:
        return self._counts.hit(_RATES[lane], lane, str(invitation))

    @asynccontextmanager
    async def turn(self, lane: Lane, invitation: int) -> AsyncIterator[None]:
        """A token has one place in a lane's queue, however many requests it sends."""
        async with self._own[lane, invitation], self._lanes[lane]:
            await self._ahead.acquire()
            with ExitStack() as lead:
                lead.callback(self._ahead.release)
                timer = asyncio.get_running_loop().call_later(self._head_start, lead.close)
                lead.callback(timer.cancel)
                yield
