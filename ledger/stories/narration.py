"""The GM's own words in a report, each with what it was said of."""

from ledger.engine.engine import Engine
from ledger.events.base import Event
from ledger.events.campaign import ClockAdvanced
from ledger.events.narration import ParagraphWritten, WordsTold
from ledger.stories.parts import Section
from ledger.stories.spans import Span
from ledger.values.messages import joined, say
from projections.visibility import Telling, Viewer, is_told
from projections.world import World


class Narration:
    def __init__(self, viewer: Viewer, span: Span) -> None:
        self._viewer, self._span = viewer, span
        self._paragraphs: list[str] = []
        # The first that the reader was told of the command in hand, unless it moved the clock.
        self._occasion: str | None = None

    def turn_the_page(self) -> None:
        self._occasion = None

    def take(self, world: World, event: Event, told: Telling | None) -> None:
        span = self._span
        if isinstance(event, ClockAdvanced):
            self._occasion = ""
        elif told and isinstance(event, ParagraphWritten):
            # One of the day that the last turn ended on is in that turn's report.
            if not (span.year_end and span.after and event.day == span.after.day):
                self._add(world, event)
        elif told and isinstance(event, WordsTold):
            self._add(world, event)
        elif told and self._occasion is None and not event.detail:
            self._occasion = told.text

    def _add(self, world: World, event: ParagraphWritten | WordsTold) -> None:
        words = event.tell(world.names) if self._viewer.is_gm else event.text
        if isinstance(event, WordsTold):
            when = say("On {date}:", world.calendar.text(event.day))
            words = joined([when, "" if event.by_order else self._occasion or "", words])
        self._paragraphs.append(words)

    def sections(self, engine: Engine, world: World) -> list[Section]:
        if (last := self._span.afterword) is not None:
            later = engine.reader.of_types(last, [ParagraphWritten], self._span.end.position)
            for _, _, event in later:
                if isinstance(event, ParagraphWritten) and is_told(self._viewer, world, event):
                    self._add(engine.worlds.at(last), event)
        return [Section(say("From the GM"), self._paragraphs)] if self._paragraphs else []
