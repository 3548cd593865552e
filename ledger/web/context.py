"""What a request says: when and for whom the campaign is looked at, and what its form holds."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Query, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException

from ledger.campaign import Campaign
from ledger.campaign.finding import Named
from ledger.engine.links import Seat
from ledger.engine.mailboxes import Letter
from ledger.values import limits
from ledger.values.errors import Conflict, Refused, blaming
from ledger.values.languages import Language
from ledger.values.messages import say
from ledger.web.folder import Folder
from ledger.web.languages import language_of
from ledger.web.numbers import plain_digits
from ledger.web.served import ServedCampaign
from projections.visibility import Viewer

PUBLIC = "public"
_MOST_FIELDS = 10_000
Form = ImmutableMultiDict[str, str]


@dataclass
class Visit:
    request: Request
    served: ServedCampaign
    timeline: str | None
    point: str | None
    day: int | None
    eyes: str | None
    # What was posted: the text of its fields, and the files that were chosen.
    form: Form
    files: ImmutableMultiDict[str, UploadFile]

    @property
    def folder(self) -> Folder:
        folder: Folder = self.request.app.state.folder
        return folder

    @property
    def campaign_named(self) -> str | None:
        """In the addresses of its pages. A player's token says it instead."""
        return None if self.seat else self.served.file

    def mark_of(self, campaign: Campaign) -> str:
        """What a form carries, so that it is never taken by another campaign than its page's."""
        return sha256(f"{self.served.file}\n{campaign.name}".encode()).hexdigest()[:12]

    @property
    def seat(self) -> Seat | None:
        """The player's, as the guard found it. The GM has none."""
        seat: Seat | None = self.request.state.seat
        return seat

    @property
    def language(self) -> Language:
        return language_of(self.request)

    def asked_number(self, name: str) -> str | None:
        """What a form that is sent by GET has in a box, in plain digits."""
        query = self.request.query_params
        return plain_digits(query.get(name, ""), query) or None

    def _speaking(self, campaign: Campaign) -> AbstractContextManager[None]:
        self.request.state.campaign_language = campaign.language
        return campaign.speaking(self.language.code)

    @contextmanager
    def opened(self, *, writes: bool = False) -> Iterator["RequestContext"]:
        key, seat = self.form.get("key"), self.seat
        with (
            self.served.campaign(self.timeline, writes=writes, key=key) as campaign,
            self._speaking(campaign),
            campaign.as_published(seat) if seat else nullcontext() as player,
        ):
            if self.form.get("shown_campaign") not in (None, self.mark_of(campaign)):
                raise Conflict(
                    say("That page showed another campaign than the one that is here now."),
                    say("Nothing was written. Open the link to that campaign again."),
                )
            at = self.point
            if self.day is not None:
                at = campaign.date_of(self.day) if self.day < campaign.day_of() else None
            if player:
                campaign.day_of(at)
                letters = campaign.letters_of(seat) if seat and seat.name else []
                pulse = campaign.publications() + len(letters)
                yield RequestContext(self, campaign, at, pulse, 0, player)
            else:
                yield RequestContext(
                    self, campaign, at, self.served.pulse(campaign), campaign.head()
                )


@dataclass
class RequestContext:
    visit: Visit
    campaign: Campaign
    at: str | None
    # Both are read first, so that a change made while a page is drawn counts as unseen.
    pulse: int
    head: int
    # The reader that a player's link makes them, whatever the address asks for.
    player: Viewer | None = None
    _things: dict[tuple[str, str | None], list[Named]] = field(default_factory=dict, init=False)
    _ids: dict[str, dict[str, int]] = field(default_factory=dict, init=False)

    @property
    def timeline(self) -> str:
        return self.campaign.timeline

    @cached_property
    def language(self) -> Language:
        return self.visit.language

    @property
    def is_player(self) -> bool:
        """Whether a player is looking, and not the GM through a player's eyes."""
        return self.player is not None

    @cached_property
    def viewer(self) -> Viewer:
        if self.player:
            return self.player
        with blaming("as"):
            return self.viewer_named(self.visit.eyes)

    def viewer_named(self, eyes: str | None) -> Viewer:
        if not eyes or eyes == PUBLIC:
            return self.campaign.viewer(public=bool(eyes))
        is_an_id = re.fullmatch("[0-9]{1,18}", eyes)
        return self.campaign.viewer(int(eyes) if is_an_id else eyes, self.at)

    @cached_property
    def letters(self) -> list[Letter] | None:
        """The reader's, whatever day is shown. The public has no mailbox."""
        seat, faction = self.visit.seat, self.viewer.faction
        if seat:
            return self.campaign.letters_of(seat) if seat.name else None
        if self.viewer.is_gm or faction in self.campaign.faction_names():
            return self.campaign.letters(faction)
        return None

    def things(self, noun: str, at: str | None) -> list[Named]:
        """For the GM's pickers, of which a page may have many."""
        if (noun, at) not in self._things:
            self._things[noun, at] = for_the_gm(self).find(noun=noun, at=at)
        return self._things[noun, at]

    def ids(self, noun: str) -> dict[str, int]:
        """Of the things that there are on the day shown, by name."""
        if noun not in self._ids:
            found = self.campaign.find(noun=noun, at=self.at)
            self._ids[noun] = {thing.reference: thing.id for thing in found}
        return self._ids[noun]

    def link(self, path: str, **parameters: Any) -> str:
        """An address that keeps the campaign, timeline, day and viewer, unless told otherwise."""
        visit = self.visit
        kept = {"timeline": visit.timeline, "at": self.at, "as": visit.eyes} | parameters
        kept["campaign"] = visit.campaign_named
        query = urlencode({name: value for name, value in kept.items() if value not in (None, "")})
        return f"{path}?{query}" if query else path

    def here(self, **changes: Any) -> str:
        request, passing = self.visit.request, ("token", "day", "at", "done")
        own = {name: value for name, value in request.query_params.items() if name not in passing}
        return self.link(request.url.path, **own | changes)


def for_the_gm(context: RequestContext) -> Campaign:
    if not context.viewer.is_gm:
        raise Refused(say("Only the GM sees this."), say("Choose the GM under View as."))
    return context.campaign


def seat_of(context: RequestContext) -> Seat:
    if not (seat := context.visit.seat):
        raise Refused(
            say("This takes a player's token."),
            say("The GM hands sheets in with {`orders submit`}."),
        )
    return seat


async def _visit(
    request: Request,
    campaign: Annotated[
        str | None, Query(max_length=255, description="The file of another that the GM has opened.")
    ] = None,
    timeline: Annotated[str | None, Query(description="By default, the one in use.")] = None,
    at: Annotated[str | None, Query(description="An entry, a date or a tag.")] = None,
    day: Annotated[
        int | None, Query(ge=-(10**10), le=10**10, description="Or a day's number.")
    ] = None,
    eyes: Annotated[
        str | None,
        Query(alias="as", max_length=200, description="A faction's id or name, or public."),
    ] = None,
) -> AsyncIterator[Visit]:
    served = request.state.served
    if request.state.seat:
        timeline = eyes = None
    elif campaign:
        with blaming("campaign"):
            served = await run_in_threadpool(request.app.state.folder.named, campaign)
    try:
        posted = await request.form(max_fields=_MOST_FIELDS, max_part_size=limits.FILE_BYTES)
    except HTTPException as error:
        raise Refused(say("That form cannot be read."), error.detail) from error
    parts = posted.multi_items()
    form = Form([(name, part) for name, part in parts if isinstance(part, str)])
    request.state.form_language = form.get("language")
    files = [(name, part) for name, part in parts if not isinstance(part, str) and part.filename]
    try:
        yield Visit(
            request,
            served,
            timeline or None,
            at or None,
            day,
            eyes or None,
            form,
            ImmutableMultiDict(files),
        )
    finally:
        await posted.close()


Visiting = Annotated[Visit, Depends(_visit)]
