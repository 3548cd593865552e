"""What a game adds to a report: its own words for events, its battles, and parts of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ledger.events.base import Event
from projections.visibility import Telling
from projections.world import World


@dataclass(eq=False, kw_only=True)
class Sentence:
    """A report tells it under its region, or else under its chapter."""

    text: str
    chapter: str
    region: int | None = None


@dataclass(frozen=True, kw_only=True)
class Part:
    """A section of a report that is a game's own."""

    title: str
    paragraphs: Sequence[str]
    # Text to be copied as it stands, such as a form.
    verbatim: str = ""
    # Whether it closes the report. The others open it.
    closing: bool = False


class Reporter:
    """Follows one report's span for one reader. It must keep from that reader what `seen` does."""

    def sentences(
        self, world: World, event: Event, told: Telling | None, sentence: Sentence | None
    ) -> Iterable[Sentence]:
        """What to say of an event that has just happened, whether or not the reader is `told`.

        `sentence` is what the report would say by itself.
        """
        return [sentence] if sentence else []

    def battle_name(self, world: World, stored: str) -> str:
        """As a message, if this game made the name up, for a reader of another language."""
        return stored

    def account(self, battle: int) -> Sequence[str]:
        """The paragraphs of a battle that is over, if it was by this game's rules."""
        return ()

    def parts(self, world: World) -> Iterable[Part]:
        """Its own sections, at the span's end."""
        return ()
