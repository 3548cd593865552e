"""Waiting for a lock in short attempts, between which Python can act on a signal."""

import time
from collections.abc import Callable

from ledger.values import limits
from ledger.values.errors import Unavailable

# Says whether the program has been asked to stop. For those that catch Ctrl-C themselves.
Stopping = Callable[[], bool]


def never() -> bool:
    return False


def locked_too_long(label: str) -> Unavailable:
    return Unavailable(
        f"Another program has kept {label} locked for "
        f"{limits.LOCK_WAIT_SECONDS} seconds. Try again when it has finished."
    )


def require_time_to_wait(label: str, began: float, stopping: Stopping) -> None:
    """Raise unless a wait that began at this monotonic time may make another attempt."""
    if stopping():
        raise Unavailable(f"Stopped while waiting for the lock on {label}. Nothing was written.")
    if time.monotonic() - began >= limits.LOCK_WAIT_SECONDS:
        raise locked_too_long(label)
