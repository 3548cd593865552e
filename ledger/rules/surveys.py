"""A game's part in the import of a whole world."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.values.model import Model
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Survey:
    """What a file says of a world that the core has no use for."""

    # By the name of each region of land.
    people: Mapping[str, int]
    # By the name of each faction. A tie is listed once, under the first of the two.
    enemies: Mapping[str, Sequence[str]]
    allies: Mapping[str, Sequence[str]]
    # What one of its soldiers is paid at a payday.
    wage: int
    # The characters who command fleets. All others command on land.
    captains: Collection[str]


class ImportPart(Model):
    """Its fields are what the GM may assume with `import --set`."""

    @abstractmethod
    def amend(self, scenario: dict[str, Any], survey: Survey, world: World) -> list[str]:
        """Add to a scenario's rules, factions, regions and characters. Say what was assumed."""
