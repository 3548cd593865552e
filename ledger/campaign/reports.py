"""What leaves the campaign: reports for the table, and tables for a spreadsheet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from ledger import files, maps, questions, sql, stories
from ledger.campaign.base import Base, File, Ref
from ledger.engine import heads
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.engine.receipts import How, Receipt
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import folded
from ledger.values.progress import reported
from projections.visibility import GM, Viewer


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """Whom a report is for, by default the GM; and what it covers, by default the latest month."""

    faction: Ref | None = None
    public: bool = False
    month: str | None = None
    turn: int | None = None
    since: str | None = None
    until: str | None = None

    def __post_init__(self) -> None:
        if self.faction is not None and self.public:
            raise Refused(say("Give {--faction} or {--public}, but not both."))
        if bool(self.month) + (self.turn is not None) + bool(self.since or self.until) > 1:
            raise Refused(say("Give one of {--month}, {--turn}, and {--from} with {--to}."))


class Reports(Base):
    def _as_published(self, asked: Coverage, at: Where) -> Coverage:
        """At the tag of a published report, whatever is not asked for is as it was then."""
        tag = self._engine.points.tags().get(folded(str(at or "")))
        kept: dict[str, Any] = dict((tag and tag.report) or {})
        said = asdict(asked).items()
        given = {name: value for name, value in said if value is not None and value is not False}
        for group in (("faction", "public"), ("month", "turn", "since", "until")):
            if given.keys() & group:
                kept = {name: value for name, value in kept.items() if name not in group}
        return Coverage(**kept | given)

    def _span(self, asked: Coverage, at: Where | Point) -> stories.spans.Span:
        point = at if isinstance(at, Point) else self._engine.point(at)
        return stories.spans.Spans(self._engine, point).covering(vars(asked))

    def _covered(self, coverage: Coverage | None, at: Where) -> tuple[stories.spans.Span, Viewer]:
        asked = self._as_published(coverage or Coverage(), at)
        viewer = questions.outlooks.viewer_of(self._engine.world(at), asked.faction, asked.public)
        return self._span(asked, at), viewer

    def story(self, coverage: Coverage | None = None, at: Where = None) -> stories.parts.Story:
        """A report before it is put into any markup."""
        engine, (span, viewer) = self._engine, self._covered(coverage, at)
        tell = partial(stories.composing.story_of, engine, span, viewer)
        return engine.once_for_players(("story", span, viewer), tell)

    def report(
        self,
        coverage: Coverage | None = None,
        form: stories.parts.Format = "markdown",
        at: Where = None,
    ) -> stories.markups.Report:
        """A month, a turn or a span as a story, in one markup."""
        return self._rendered(*self._covered(coverage, at), form)

    def _map_of(self, span: stories.spans.Span, viewer: Viewer) -> str | None:
        if not maps.scene.can_be_drawn(self._engine.worlds.at(span.end)):
            return None
        return maps.drawing.svg_of(self._engine, span.after, span.end, viewer)

    def _rendered(
        self, span: stories.spans.Span, viewer: Viewer, form: stories.parts.Format
    ) -> stories.markups.Report:
        story = stories.composing.story_of(self._engine, span, viewer)
        drawn = self._map_of(span, viewer) if form == "html" else None
        return stories.markups.rendered(replace(story, map=drawn), form, self._engine.language)

    def all_maps(self, coverage: Coverage | None = None, at: Where = None) -> dict[str, bytes]:
        """The map of each of `all_reports` as a PNG, by the same names, if there is a map."""
        span = self._span(self._as_published(coverage or Coverage(), at), at)
        viewers = questions.outlooks.every_viewer(self._engine.worlds.at(span.end))
        drawn = {name: self._map_of(span, viewer) for name, viewer in viewers.items()}
        return {name: maps.drawing.png_of(svg) for name, svg in drawn.items() if svg}

    def all_reports(
        self,
        coverage: Coverage | None = None,
        form: stories.parts.Format = "markdown",
        at: Where = None,
    ) -> dict[str, stories.markups.Report]:
        """The GM's report, the public one and each faction's, by a name that is safe for a file."""
        if coverage and (coverage.faction is not None or coverage.public):
            raise Refused(
                say("{--all} is for every reader."), say("Leave out {--faction} and {--public}.")
            )
        engine = self._engine
        span = self._span(self._as_published(coverage or Coverage(), at), at)
        return {
            name: self._rendered(span, viewer, form)
            for name, viewer in questions.outlooks.every_viewer(engine.worlds.at(span.end)).items()
        }

    def shortfall_warnings(self, viewer: Viewer = GM, at: Where = None) -> dict[int, str]:
        """The first payday within a year that cannot be met, by each faction open to a reader."""
        return stories.money.shortfall_warnings(self._engine.world(at), viewer)

    def publish(
        self, name: str, coverage: Coverage | None = None, at: Where = None, **how: Unpack[How]
    ) -> Receipt:
        """Tag a report, so that `report(at=name)` gives it again whatever is corrected later."""
        asked = asdict(self._as_published(coverage or Coverage(), at))
        kept = {field: value for field, value in asked.items() if value is not None}
        request = ("publish", name, at, kept)
        return self._engine.write(request, lambda writer: heads.tag(writer, name, at, kept), **how)

    def exportable(self) -> list[str]:
        """The names of the tables that `export_tables` writes."""
        return list(sql.listings.every_listing(self._engine))

    def export_tables(
        self,
        file: File,
        tables: Sequence[str] = (),
        at: Where = None,
        *,
        workbook: bool = False,
        unit: Ref | None = None,
        faction: Ref | None = None,
    ) -> files.exports.Listed:
        """Write "roster", "treasury", "history", "fields" or a game's view as CSV or as a workbook.

        By default it is the roster, or in a workbook the first three and any fields.
        """
        engine, point = self._engine, self._engine.point(at)
        wanted = tables or (
            sql.listings.usual_listings(engine.worlds.at(point)) if workbook else ["roster"]
        )
        listers = {name: sql.listings.listing_named(engine, name) for name in wanted}
        listings = {name: lister(engine, point, unit, faction) for name, lister in listers.items()}
        # A table of the past has about a row for each event.
        watched = {
            name: (
                headings,
                reported(rows, say("Exporting the {name}", name), point.position, engine.progress),
            )
            for name, (headings, rows) in listings.items()
        }
        return files.exports.write_tables(Path(file), watched, workbook)
