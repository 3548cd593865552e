"""The scheduler, run inside the server."""

import threading

from ledger.campaign.worker import Worker
from ledger.scheduler.passes import RunOptions


class Timekeeper:
    def __init__(self, location: str) -> None:
        self._location = location
        self._running: tuple[Worker, threading.Thread] | None = None
        self._changing = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self) -> None:
        with self._changing:
            if not self._running:
                worker = Worker([self._location], RunOptions())
                self._running = worker, threading.Thread(target=worker.serve, name="schedules")
                self._running[1].start()

    def stop(self) -> None:
        """It returns once a tick that has begun is done."""
        with self._changing:
            if self._running:
                worker, thread = self._running
                worker.stop()
                thread.join()
                self._running = None
