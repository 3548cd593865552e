"""Later commands that a change to the past has made impossible."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ledger.values.errors import Refused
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
        was = f", first written as {self.was_entry}," if self.was_entry else ""
        return (
            f"Entry {self.entry}{was} ({self.command}) would no longer be possible: {self.reason}."
        )


class NoLongerPossible(Refused):
    """Every conflict of one attempt. `entry` is the first."""

    def __init__(self, conflicts: Sequence[ImpossibleEntry]) -> None:
        self.conflicts, self.entry = list(conflicts), conflicts[0].entry
        if len(conflicts) == 1:
            ways = f"Add {', or '.join(conflicts[0].settle)}."
            super().__init__(f"{conflicts[0]} Nothing was written. {ways}")
        else:
            super().__init__(
                f"{counted(len(conflicts), 'entry', 'entries')} would no longer be possible. "
                "Nothing was written. Settle each, or add --drop-conflicts to drop them all."
            )

    def details(self) -> list[str]:
        several = self.conflicts if len(self.conflicts) > 1 else []
        return [f"{each} Add {', or '.join(each.settle)}." for each in several]

    def document(self) -> dict[str, Any]:
        """The refusal as JSON."""
        conflicts = list(map(asdict, self.conflicts))
        return {"ok": False, "error": str(self), "details": self.details(), "conflicts": conflicts}
