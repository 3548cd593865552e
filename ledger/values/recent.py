"""A cache by a key of the caller's choosing, for work whose own arguments cannot be one."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Recent:
    def __init__(self, most: int) -> None:
        self._most, self._lock = most, threading.Lock()
        self._kept: dict[Hashable, tuple[threading.Lock, list[Any]]] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Threads that want the same thing wait for the first, and do not each make it."""
        with self._lock:
            making, made = self._kept.pop(key, (threading.Lock(), []))
            self._kept[key] = making, made
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
        with making:
            if not made:
                made.append(make())
        found: T = made[0]
        return found
