"""Telling apart the units or characters of one name that a table gives to several factions."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from ledger.rules.command import Remarks
from ledger.values.messages import say
from ledger.values.names import folded


class Namesakes:
    def __init__(
        self, names_and_factions: Iterable[tuple[str, str]], faction_of: Callable[[str], str | None]
    ) -> None:
        """`faction_of` gives the faction that has a name in the campaign already, if any does."""
        factions = defaultdict[str, set[str]](set)
        for name, faction in names_and_factions:
            if name and faction:
                factions[folded(name)].add(folded(faction))
        self._shared = {name for name, users in factions.items() if len(users) > 1}
        self._faction_of = faction_of
        self._told_apart: list[str] = []
        self._of_another_faction: list[str] = []

    def name_for(self, name: str, faction: str) -> str:
        """Add the faction to a shared name, keeping to what an earlier import called it."""
        long_name, owner = f"{name} ({faction})", self._faction_of(name)
        if owner and folded(owner) == folded(faction):
            return name
        return long_name if folded(name) in self._shared or self._faction_of(long_name) else name

    def note_new(self, given: str, name: str) -> None:
        if name != given:
            self._told_apart.append(name)

    def note_left_alone(self, name: str, faction: str) -> None:
        """It may have changed sides since, or be a namesake from another file."""
        if (owner := self._faction_of(name)) and folded(owner) != folded(faction):
            self._of_another_faction.append(
                say("{name} ({owner}, not {faction})", name, owner, faction)
            )

    def remarks(self) -> Remarks:
        return {"told_apart": self._told_apart, "of_another_faction": self._of_another_faction}
