"""The answer to a writing command."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from ledger.rules.command import Remarks
from ledger.rules.fields import doc
from ledger.values.model import WHOLE_TEXT
from projections.narration import Happening, Told


@with_config(WHOLE_TEXT | ConfigDict(extra="forbid"))
class How(TypedDict, total=False):
    """What every writing call takes. Its flags, form fields and JSON are made from this."""

    why: Annotated[str | None, doc("The reason, for the log.", "TEXT")]
    dry_run: Annotated[bool, doc("Show what would happen, and write nothing.")]
    key: Annotated[str | None, doc("Do it once, however often it is asked.", "K")]
    if_head: Annotated[int | None, doc("Refuse, unless this entry is still the timeline's head.")]


@dataclass(frozen=True, kw_only=True)
class Receipt:
    # None when nothing was written.
    entry: int | None
    timeline: str
    # The game date afterwards.
    date: str
    remarks: Remarks
    told: list[Told]
    dry_run: bool = False
    repeated: bool = False
    in_effect: bool = True

    @cached_property
    def events(self) -> list[Happening]:
        return list(self.happenings())

    def happenings(self) -> Iterator[Happening]:
        """Put into words only as they are taken."""
        return (happening for told in self.told for happening in told.happenings())

    @property
    def warnings(self) -> list[str]:
        return list(self.remarks.get("warnings", ()))
