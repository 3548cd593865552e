"""Players' links, and what has been published to them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Unpack

from ledger import corrections, stories
from ledger.campaign import actions
from ledger.campaign.commands import Commands
from ledger.campaign.kept_sheets import has_a_sheet_in
from ledger.engine import links, publications
from ledger.engine.links import Seat
from ledger.engine.receipts import How, Receipt
from ledger.engine.records import PUBLICATIONS
from ledger.engine.writer import BY_PLAYER
from ledger.values.messages import say
from ledger.values.model import validated
from projections.visibility import PUBLIC, Viewer

_MOST_ERRATA = 5


@dataclass(frozen=True, kw_only=True)
class PlayerLink:
    # None for the spectators.
    faction: str | None
    invited_at: str
    # Whether its faction is in what has been published. Until then it shows the public view.
    seated: bool
    # Its own, if it has one.
    language: str | None = None
    # Whether a sheet that its player sent stands for this turn.
    sheet_in: bool = False


@dataclass(frozen=True, kw_only=True)
class PlayerList:
    links: list[PlayerLink]
    # The game's date that players see, and the timeline and the entry that they see it at.
    published: str | None = None
    timeline: str | None = None
    entry: int | None = None
    # Whether that timeline has moved since, by anything but the players' own sheets.
    behind: bool = False


class Players(Commands):
    def invite(
        self,
        faction: int | str | None = None,
        *,
        public: bool = False,
        language: str | None = None,
        withdraw: bool = False,
        **how: Unpack[How],
    ) -> Receipt:
        """Make a link, in place of any earlier one. Its `token` is in the remarks, this once."""
        asked = {"faction": faction, "public": public, "language": language, "withdraw": withdraw}
        return self.execute(validated(actions.players.Invite, asked), **how)

    def revoke(
        self,
        faction: str | None = None,
        *,
        public: bool = False,
        withdraw: bool = False,
        **how: Unpack[How],
    ) -> Receipt:
        """End a link. What its player has sent stays, unless it is to `withdraw` that."""
        return self.execute(
            actions.players.Revoke(faction=faction, public=public, withdraw=withdraw), **how
        )

    def publish_to_players(self, **how: Unpack[How]) -> Receipt:
        """Let the players see the timeline in use as it stands now."""
        return self.execute(actions.players.Publish(), **how)

    def choose_language(self, language: str | None, **how: Unpack[How]) -> Receipt:
        """Change the campaign's language. With None, each page follows its browser."""
        asked = validated(actions.languages.ChooseLanguage, {"language": language})
        return self.execute(asked, **how)

    def players(self) -> PlayerList:
        """The links that work, and what they show."""
        engine, log = self._engine, self._engine.log
        if not (publication := log.newest_on(PUBLICATIONS)):
            return PlayerList(links=[])
        point, line = (
            publications.point_of(log, publication),
            log.line(engine.points.head(publication.timeline)),
        )
        later = log.entries_of(line, after=point.entry.number)
        return PlayerList(
            links=[
                PlayerLink(
                    faction=((found := links.faction_at(engine, point, seat)) and found.name)
                    or seat.name,
                    invited_at=log.entry(seat.invitation).recorded_at,
                    seated=bool(found) or seat.name is None,
                    language=seat.language,
                    sheet_in=has_a_sheet_in(engine, seat, engine.points.head(publication.timeline)),
                )
                for seat in links.seats_in(log).values()
            ],
            published=engine.reader.calendar.text(point.day),
            timeline=publication.timeline,
            entry=point.entry.number,
            behind=not line.has(point.entry)
            or any(not each.answer.get(BY_PLAYER) for each in later),
        )

    def seat_of(self, token: str) -> Seat | None:
        """What a token lets its holder be, if anything."""
        return links.working_seats(self._engine.log).get(links.hash_of(token))

    def publications(self) -> int:
        """How often the players' view has moved. Unlike `pulse`, it tells of nothing private."""
        return len(self._engine.log.on_topic(PUBLICATIONS))

    @contextmanager
    def as_published(self, seat: Seat) -> Iterator[Viewer]:
        """For a while the campaign ends where it was last published. It gives the seat's reader."""
        engine = self._engine
        publication = publications.last_publication(engine.log)
        point, before = publications.point_of(engine.log, publication), engine.horizon
        engine.worlds.pin(point)
        faction = links.faction_at(engine, point, seat)
        with self.on(publication.timeline):
            engine.horizon = point
            try:
                yield Viewer(faction.id) if faction else PUBLIC
            finally:
                engine.horizon = before

    def errata_for(self, seat: Seat) -> list[stories.parts.Story]:
        """What each of the last few publications changed in what a seat had been told before."""
        engine, log = self._engine, self._engine.log
        published = [(publications.point_of(log, it), it) for it in log.on_topic(PUBLICATIONS)]
        changes = [
            (then, now, entry.recorded_at[:10])
            for (then, _), (now, entry) in pairwise(published)
            if not log.line(now.entry).has(then.entry)
        ]
        stories = []
        for then, now, issued in changes[: -_MOST_ERRATA - 1 : -1]:
            faction = links.faction_at(engine, then, seat)
            viewer = Viewer(faction.id) if faction else PUBLIC
            if story := corrections.errata.since_they_parted(engine, then, now, viewer):
                lead = say("Published on {date}. {lead}", issued, story.lead)
                stories.append(replace(story, lead=lead))
        return stories
