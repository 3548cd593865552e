"""Later commands that a change to the past has made impossible."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ledger.values.errors import Refused
from ledger.values.messages import joined, say
from ledger.values.wording import counted


@dataclass(frozen=True, kw_only=True)
class ImpossibleEntry:
    entry: int
    # The number that it was first written as, if that is another.
    was_entry: int | None
    command: str
    reason: str
    # The flags that would settle it. Any one will do.
    settle: list[str]

    def __str__(self) -> str:
        was = say(", first written as {entry},", self.was_entry) if self.was_entry else ""
        return say(
            "Entry {entry}{was} ({command}) would no longer be possible: {reason}.",
            *(self.entry, was, self.command, self.reason),
        )

    @property
    def advice(self) -> str:
        flags = joined(self.settle, say(", or "))
        return say("Add {flags}.", flags)


class Unsettled(Refused):
    """A change to the past that waits for the GM's word. Nothing was written."""

    def document(self) -> dict[str, Any]:
        """The refusal as JSON."""
        return {"ok": False, "error": str(self), "details": self.details()}


class UntypedId(Refused):
    """An installed game's fault, which no settling of conflicts can mend."""

    def __init__(self, field: str, number: int) -> None:
        super().__init__(
            say(
                "The thing with the id {number} has another here, "
                "and an installed game does not say whether {field} is an id.",
                *(number, field),
            ),
            say(
                "Upgrade that game: its author types the field as {`plugin.Id`}, "
                "or as {`plugin.Count`}. Until then, {--refight} decides its outcomes again."
            ),
        )


class NoLongerPossible(Unsettled):
    """Every conflict of one attempt. `entry` is the first."""

    def __init__(self, conflicts: Sequence[ImpossibleEntry]) -> None:
        self.conflicts, self.entry = list(conflicts), conflicts[0].entry
        if len(conflicts) == 1:
            super().__init__(
                str(conflicts[0]), joined([say("Nothing was written."), conflicts[0].advice])
            )
        else:
            super().__init__(
                say(
                    "{entries} would no longer be possible.",
                    counted(len(conflicts), "entry", "entries"),
                ),
                say(
                    "Nothing was written. Settle each, or add {--drop-conflicts} to drop them all."
                ),
            )

    def details(self) -> list[str]:
        several = self.conflicts if len(self.conflicts) > 1 else []
        return [joined([str(each), each.advice]) for each in several]

    def document(self) -> dict[str, Any]:
        return super().document() | {"conflicts": list(map(asdict, self.conflicts))}
