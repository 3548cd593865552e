"""What has changed in a published report."""

from __future__ import annotations

from functools import partial

from ledger import corrections, questions, stories
from ledger.campaign.reports import Coverage, Reports
from ledger.engine.points import Where
from ledger.values.errors import Refused, unknown
from ledger.values.messages import say
from ledger.values.names import folded
from projections.visibility import Viewer

_HOW_TO_PUBLISH = say("{`report --publish TAG`} publishes one.")


class Errata(Reports):
    def _published(self, tag: str, reader: Coverage | None) -> Coverage:
        tags, reader = self._engine.points.tags(), reader or Coverage()
        if (found := tags.get(folded(tag))) is None:
            published = (each.name for each in tags.values() if each.report is not None)
            raise unknown(say("published report"), tag, published, _HOW_TO_PUBLISH)
        if found.report is None:
            raise Refused(
                say("{found} is a tag, but not that of a report.", found.name), _HOW_TO_PUBLISH
            )
        if reader != Coverage(faction=reader.faction, public=reader.public):
            raise Refused(
                say("Errata cover what the report did."),
                say("Leave out {--month}, {--turn}, {--from} and {--to}."),
            )
        return self._as_published(reader, tag)

    def _errata(self, tag: str, asked: Coverage, viewer: Viewer, at: Where) -> stories.parts.Story:
        engine, span_at = self._engine, partial(self._span, asked)
        return corrections.errata.errata_of(
            engine, engine.point(tag), engine.point(at), span_at, viewer
        )

    def errata_story(
        self, tag: str, reader: Coverage | None = None, at: Where = None
    ) -> stories.parts.Story:
        """Errata before they are put into any markup."""
        asked = self._published(tag, reader)
        viewer = questions.outlooks.viewer_of(self._engine.world(tag), asked.faction, asked.public)
        return self._errata(tag, asked, viewer, at)

    def errata(
        self,
        tag: str,
        reader: Coverage | None = None,
        form: stories.parts.Format = "markdown",
        at: Where = None,
    ) -> stories.markups.Report:
        """What has changed in a published report, by default for the reader that it was for."""
        return stories.markups.rendered(
            self.errata_story(tag, reader, at), form, self._engine.language
        )

    def all_errata(
        self,
        tag: str,
        reader: Coverage | None = None,
        form: stories.parts.Format = "markdown",
        at: Where = None,
    ) -> dict[str, stories.markups.Report]:
        """The errata to each of `all_reports`, by the same names."""
        if reader and (reader.faction is not None or reader.public):
            raise Refused(
                say("{--all} is for every reader."), say("Leave out {--faction} and {--public}.")
            )
        asked = self._published(tag, reader)
        viewers = questions.outlooks.every_viewer(
            self._engine.worlds.at(self._span(asked, tag).end)
        )
        return {
            name: stories.markups.rendered(
                self._errata(tag, asked, each, at), form, self._engine.language
            )
            for name, each in viewers.items()
        }
