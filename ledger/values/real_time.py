"""The one place where the real time is read.

Call it as `real_time.now()`, so that a test which replaces `now` moves the clock for everyone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_stand_in: ContextVar[datetime | None] = ContextVar("stand_in", default=None)


def now() -> datetime:
    return _stand_in.get() or datetime.now(UTC)


@contextmanager
def standing_at(moment: datetime | None) -> Iterator[None]:
    """In this thread it is that moment, so what is written meanwhile is dated by it."""
    before = _stand_in.set(moment and moment.astimezone(UTC))
    try:
        yield
    finally:
        _stand_in.reset(before)
