"""Waiting for a lock in short attempts, between which Python can act on a signal."""

import time
from collections.abc import Callable

from ledger.values import limits
from ledger.values.errors import Unavailable
from ledger.values.messages import say

# Says whether the program has been asked to stop. For those that catch Ctrl-C themselves.
Stopping = Callable[[], bool]


def never() -> bool:
    return False


def locked_too_long(label: str) -> Unavailable:
    return Unavailable(
        say(
            "Another program has kept {label} locked for {limit} seconds.",
            *(label, limits.LOCK_WAIT_SECONDS),
        ),
        say("Try again when it has finished."),
    )


def require_time_to_wait(label: str, began: float, stopping: Stopping) -> None:
    """Raise unless a wait that began at this monotonic time may make another attempt."""
    if stopping():
        raise Unavailable(
            say("Stopped while waiting for the lock on {label}.", label),
            say("Nothing was written."),
        )
    if time.monotonic() - began >= limits.LOCK_WAIT_SECONDS:
        raise locked_too_long(label)
