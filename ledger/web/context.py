"""The one open campaign, and what a request says of when and for whom it is looked at.

A campaign belongs to one thread, so every route is `async` and runs whole on the server's own.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request

from ledger.campaign import Campaign
from ledger.reports.milestones import Milestones
from ledger.values.errors import Refused
from ledger.values.model import refusing
from ledger.web.news import News
from projections.visibility import Viewer

PUBLIC = "public"
_MOST_KEPT = 16


class ServedCampaign:
    def __init__(self, location: str, timeline: str | None = None) -> None:
        self._location, self._timeline = location, timeline
        self._campaign: Campaign | None = None
        self._milestones: dict[tuple[int, Viewer], Milestones] = {}
        self.news: dict[str, News] = {}
        # Whether the server has been told to stop, and so should wait for no lock.
        self.stopping: Callable[[], bool] = lambda: False
        self._times_reopened = self._last_pulse = self._pulse_offset = 0

    @contextmanager
    def campaign(self, timeline: str | None = None) -> Iterator[Campaign]:
        if self._campaign is None:
            self._campaign = Campaign.open(self._location, stopping=self.stopping)
        campaign = self._campaign
        with campaign.on(timeline or self._timeline or campaign.timeline), refusing():
            # So that what was kept of a replaced campaign is gone before anything is added.
            self.pulse(campaign)
            yield campaign

    def pulse(self, campaign: Campaign) -> int:
        """It grows with every write, and when the file is replaced, so that open pages redraw."""
        entries = campaign.pulse()
        if campaign.times_reopened != self._times_reopened:
            self._times_reopened = campaign.times_reopened
            self._milestones, self.news = {}, {}
            self._pulse_offset = self._last_pulse + 1 - entries
        self._last_pulse = entries + self._pulse_offset
        return self._last_pulse

    def milestones(self, campaign: Campaign, viewer: Viewer) -> Milestones:
        """They take a look at the whole line, so they are kept while the slider is dragged."""
        if (key := (campaign.head(), viewer)) not in self._milestones:
            recent = list(self._milestones.items())[-_MOST_KEPT:]
            self._milestones = dict(recent) | {key: campaign.milestones(viewer)}
        return self._milestones[key]

    def post(self, news: News, entry: int | None) -> str:
        """Keep it for the page that a form leads to, and give the key to it."""
        key = str(entry or 0)
        self.news = dict(list(self.news.items())[-_MOST_KEPT:]) | {key: news}
        return key

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
        self._campaign = None


@dataclass
class Visit:
    request: Request
    timeline: str | None
    point: str | None
    day: int | None
    eyes: str | None

    @property
    def served(self) -> ServedCampaign:
        served: ServedCampaign = self.request.app.state.served
        return served

    @contextmanager
    def opened(self) -> Iterator["RequestContext"]:
        with self.served.campaign(self.timeline) as campaign:
            at = self.point
            if self.day is not None:
                at = campaign.date_of(self.day) if self.day < campaign.day_of() else None
            yield RequestContext(self, campaign, at, self.served.pulse(campaign), campaign.head())


@dataclass
class RequestContext:
    visit: Visit
    campaign: Campaign
    at: str | None
    # Both are read first, so that a change made while a page is drawn counts as unseen.
    pulse: int
    head: int

    @cached_property
    def viewer(self) -> Viewer:
        eyes = self.visit.eyes
        if not eyes or eyes == PUBLIC:
            return self.campaign.viewer(public=bool(eyes))
        return self.campaign.viewer(int(eyes) if eyes.isdecimal() else eyes, self.at)

    def link(self, path: str, **parameters: Any) -> str:
        """An address that keeps the timeline, the day and the viewer, unless told otherwise."""
        kept = {"timeline": self.visit.timeline, "at": self.at, "as": self.visit.eyes} | parameters
        query = urlencode({name: value for name, value in kept.items() if value not in (None, "")})
        return f"{path}?{query}" if query else path

    def here(self, **changes: Any) -> str:
        request, passing = self.visit.request, ("token", "day", "at", "done")
        own = {name: value for name, value in request.query_params.items() if name not in passing}
        return self.link(request.url.path, **own | changes)


def for_the_gm(context: RequestContext) -> Campaign:
    if not context.viewer.is_gm:
        raise Refused("Only the GM sees this. Choose the GM under View as.")
    return context.campaign


async def _visit(
    request: Request,
    timeline: Annotated[str | None, Query(description="By default, the one in use.")] = None,
    at: Annotated[str | None, Query(description="An entry, a date or a tag.")] = None,
    day: Annotated[int | None, Query(ge=0, le=10**10, description="Or a day's number.")] = None,
    eyes: Annotated[
        str | None,
        Query(alias="as", max_length=200, description="A faction's id or name, or public."),
    ] = None,
) -> Visit:
    return Visit(request, timeline or None, at or None, day, eyes or None)


Visiting = Annotated[Visit, Depends(_visit)]
