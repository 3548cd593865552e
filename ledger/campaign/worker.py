"""The worker that serves campaigns' schedules, once or for as long as it is left running."""

import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from apscheduler.schedulers.background import BackgroundScheduler

from ledger.campaign.games import installed_games, load_everything
from ledger.scheduler.passes import Pass, RunOptions, open_and_pass_over
from ledger.store.backend import Location
from ledger.values.limits import POLL_SECONDS
from ledger.values.names import printable
from ledger.values.wording import counted

logger = logging.getLogger("warledger.scheduler")


class Worker:
    def __init__(self, campaigns: Sequence[Location], options: RunOptions | None = None) -> None:
        self._campaigns = list(dict.fromkeys(campaigns))
        self._options = options or RunOptions()
        # A plain flag, because a signal handler that takes a lock can deadlock its own thread.
        self._stopping = False
        self._faults: dict[Location, list[str]] = {}

    def stop(self) -> None:
        """Finish the running tick, and wait for no lock. Safe from a signal handler."""
        self._stopping = True

    def run_once(self, now: datetime | None = None) -> list[Pass]:
        passes = [self._run_pass(campaign, now) for campaign in self._campaigns]
        for done in passes:
            done.deliver()
        return passes

    def serve(self, poll_seconds: float = POLL_SECONDS) -> None:
        """Run until `stop`. APScheduler only wakes us: what is due comes from each log."""
        load_everything()
        # A thread for each, so that campaigns that wait for a lock hold up no other.
        threads = {"type": "threadpool", "max_workers": max(1, len(self._campaigns))}
        scheduler = BackgroundScheduler(timezone=UTC, executors={"default": threads})
        with ThreadPoolExecutor(thread_name_prefix="posts") as posts:
            for campaign in self._campaigns:
                scheduler.add_job(
                    self._run_and_log,
                    "interval",
                    args=(campaign, posts),
                    seconds=poll_seconds,
                    next_run_time=datetime.now(UTC),
                    misfire_grace_time=None,
                    coalesce=True,
                )
            scheduler.start()
            logger.info("Serving %s.", counted(len(self._campaigns), "campaign", "campaigns"))
            try:
                while not self._stopping:
                    time.sleep(0.1)
            finally:
                self.stop()
                scheduler.shutdown(wait=True)
        logger.info("Stopped.")

    def _run_pass(self, campaign: Location, now: datetime | None = None) -> Pass:
        return open_and_pass_over(
            campaign, installed_games(), self._options, now, lambda: self._stopping
        )

    def _run_and_log(self, campaign: Location, posts: ThreadPoolExecutor) -> None:
        done = self._run_pass(campaign)
        for run in done.runs:
            if run.entry:
                _log(logging.INFO, done, [run.summary()])
            _log(logging.WARNING, done, [each.text for each in run.events if each.alarming])
        # The same fault would otherwise be logged at every poll.
        warnings = done.warnings + done.held_up
        faults = done.errors + warnings
        if faults != self._faults.get(campaign, []):
            _log(logging.ERROR, done, done.errors)
            _log(logging.WARNING, done, warnings if faults else ["It works again."])
        self._faults[campaign] = faults
        if done.posts:
            posts.submit(_deliver, done)


def _deliver(done: Pass) -> None:
    done.warnings.clear()
    done.deliver()
    _log(logging.WARNING, done, done.warnings)


def _log(level: int, done: Pass, lines: list[str]) -> None:
    for line in lines:
        logger.log(level, "%s", printable(f"{done.campaign}: {line}"))
