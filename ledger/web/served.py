"""A campaign that is served. Each request borrows a `Campaign`, so none waits for a long one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import NamedTuple

from ledger.campaign import Campaign
from ledger.campaign.neighbours import file_of
from ledger.engine.links import Seat
from ledger.questions.milestones import Milestones
from ledger.questions.money.forecasts import Forecast
from ledger.stories.parts import Story
from ledger.values.errors import NotFound, Unavailable, blaming
from ledger.values.limits import LOCK_WAIT_SECONDS
from ledger.values.messages import say
from ledger.values.model import refusing
from ledger.values.recent import Recent
from ledger.web.news import News
from ledger.web.throttle import HEAD_START_SECONDS, Throttle
from ledger.web.timekeeper import Timekeeper
from projections.visibility import Viewer

_MOST_KEPT = 16
_MOST_WORKED_OUT = 256
# Each holds a connection and its own worlds.
_MOST_OPEN = 6
# The key of the form whose work this thread is doing.
_watched: ContextVar[str | None] = ContextVar("watched", default=None)


class Work(NamedTuple):
    task: str
    done: int
    total: int


class ServedCampaign:
    def __init__(
        self,
        location: str,
        timeline: str | None = None,
        *,
        file: str | None = None,
        stopping: Callable[[], bool],
    ) -> None:
        self.location, self._timeline, self._stopping = location, timeline, stopping
        # What an address calls it. The one that the server was started with needs no name.
        self.file = file
        # The last one used is taken first, since its worlds are warm.
        self._idle: list[Campaign] = []
        self._room = threading.Semaphore(_MOST_OPEN)
        self._writing, self._counting = threading.Lock(), threading.Lock()
        self._worked_out = Recent(_MOST_WORKED_OUT)
        # With PostgreSQL a request mostly waits for the network, and others can use that time.
        self.throttle = Throttle(HEAD_START_SECONDS if file_of(location) else 0)
        self.timekeeper = Timekeeper(location)
        self.news: dict[str, News] = {}
        # How far each form's work has come, by the form's key.
        self.work: dict[str, Work] = {}
        self._last_pulse = self._pulse_offset = 0

    def exists(self) -> bool:
        try:
            with self._borrowed():
                return True
        except NotFound:
            return False

    def seat_of(self, token: str) -> Seat | None:
        with suppress(NotFound), self._borrowed() as campaign:
            return campaign.seat_of(token)
        return None

    def errata(self, campaign: Campaign, seat: Seat) -> list[Story]:
        """They take two reports each, and change only with a publication."""
        key = "errata", campaign.publications(), seat
        return self._worked_out.get(key, lambda: campaign.errata_for(seat))

    def prospects(self, campaign: Campaign, at: str | None, viewer: Viewer) -> Forecast:
        """They play a year, and are on every overview."""
        key = "prospects", campaign.head(at), campaign.day_of(at), viewer
        return self._worked_out.get(key, lambda: campaign.prospects(at, viewer))

    def _note_progress(self, task: str, done: int, total: int) -> None:
        if key := _watched.get():
            self.work[key] = Work(task, done, total)

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Writers queue here, where they keep no `Campaign` from a reader."""
        if not self._writing.acquire(timeout=LOCK_WAIT_SECONDS):
            raise Unavailable(
                say("The campaign is busy with a long change."), say("Try again in a moment.")
            )
        try:
            yield
        finally:
            self._writing.release()

    @contextmanager
    def _borrowed(self) -> Iterator[Campaign]:
        with self._room:
            try:
                campaign = self._idle.pop()
            except IndexError:
                campaign = Campaign.open(
                    self.location, progress=self._note_progress, stopping=self._stopping
                )
            try:
                yield campaign
            finally:
                self._idle.append(campaign)

    @contextmanager
    def campaign(
        self, timeline: str | None = None, *, writes: bool = False, key: str | None = None
    ) -> Iterator[Campaign]:
        with self._turn_to_write() if writes else nullcontext(), self._borrowed() as campaign:
            watch = _watched.set(key)
            try:
                self.pulse(campaign)
                with ExitStack() as stack, refusing():
                    with blaming("timeline"):
                        chosen = timeline or self._timeline or campaign.timeline
                        stack.enter_context(campaign.on(chosen))
                    yield campaign
            finally:
                _watched.reset(watch)
                self.work.pop(key or "", None)

    def pulse(self, campaign: Campaign) -> int:
        """It grows with every write, and when the file is replaced, so that open pages redraw."""
        entries = campaign.pulse()
        with self._counting:
            if campaign.times_reopened:
                campaign.times_reopened = 0
                self._worked_out, self.news = Recent(_MOST_WORKED_OUT), {}
                self._pulse_offset = self._last_pulse + 1 - entries
            self._last_pulse = max(self._last_pulse, entries + self._pulse_offset)
            return entries + self._pulse_offset

    def milestones(self, campaign: Campaign, viewer: Viewer) -> Milestones:
        """They take a look at the whole line, so they are kept while the slider is dragged."""
        key = "milestones", campaign.head(), viewer
        return self._worked_out.get(key, lambda: campaign.milestones(viewer))

    def post(self, news: News, key: str) -> None:
        """Keep it for the page that a form leads to."""
        with self._counting:
            self.news = dict(list(self.news.items())[-_MOST_KEPT:]) | {key: news}

    def close(self) -> None:
        self.timekeeper.stop()
        while self._idle:
            self._idle.pop().close()
