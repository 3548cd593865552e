"""What the generator's regiments and fleets become: armies, and a unit for each kind of troop."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ledger.files.azgaar.document import AzgaarRegiment, AzgaarTroops, AzgaarWorld, require_at_most
from ledger.files.azgaar.names import Names, roman
from ledger.files.azgaar.nearest import Nearest
from ledger.rules.rosters import ImportRoster
from ledger.rules.upkeep import settings
from ledger.values import limits
from ledger.values.fixed import divide_up
from ledger.values.names import folded
from projections.world import World

_TYPES = {
    "melee": "light infantry", "ranged": "archers", "mounted": "cavalry", "naval": "ships",
    "armored": "heavy infantry", "machinery": "firearms", "magical": "firearms",
    "aviation": "cavalry",
}  # fmt: skip
# The generator's own, for a file that does not list them.
_USUAL_TROOPS = (
    ("archers", 1, "ranged"),
    ("cavalry", 2, "mounted"),
    ("artillery", 8, "machinery"),
    ("fleet", 100, "naval"),
)
_MOUNT = 1


class _Unit(NamedTuple):
    name: str
    faction: str
    men: int
    skill: int
    type: str
    mount: int
    # A roster's row that has one may be below the smallest unit, as the crew of one gun is.
    morale: str | None


class Forces:
    """`factions` and `regions` have the names by the number of a state and of a cell."""

    def __init__(
        self,
        document: AzgaarWorld,
        factions: Mapping[int, str],
        regions: Mapping[int, str],
        skill: int,
        world: World,
    ) -> None:
        self._cells, self._regions = document.pack.cells, regions
        self._skill, self._rules = skill, world.house_rules
        usual = (
            AzgaarTroops(name=name, crew=crew, type=type) for name, crew, type in _USUAL_TROOPS
        )
        self._troops = {each.name: each for each in (*usual, *document.settings.troops)}
        self._nearest = {
            afloat: Nearest(
                [(it.p, n) for n, it in enumerate(self._cells) if it.is_land != afloat]
                or [(it.p, n) for n, it in enumerate(self._cells)]
            )
            for afloat in (False, True)
        }
        # On an order sheet, digits after a unit's name would run into a count of men.
        self._unit_names = Names((each.name for each in world.units.present()), roman)
        self._units: list[_Unit] = []
        self._leader_names = Names((each.name for each in world.characters.present()), roman)
        self.commanders: list[dict[str, Any]] = []
        self.captains: set[str] = set()
        states, names = document.pack.states, Names(each.name for each in world.armies.present())
        forces = [(name, each) for n, name in factions.items() for each in states[n].military]
        self.armies = list(self._armies(forces, names))

    def _station(self, regiment: AzgaarRegiment) -> str:
        cell, place = regiment.cell, (regiment.x, regiment.y)
        at_base = place == (regiment.bx, regiment.by) or regiment.bx is None
        if regiment.n or not (at_base and cell in self._regions and self._cells[cell].is_land):
            cell = self._nearest[regiment.n].to(place) or 0
        return self._regions[cell]

    def _raise(self, faction: str, regiment: AzgaarRegiment) -> Iterator[str]:
        """An enemy learns a unit's name, so that must not be its army's, which is a secret."""
        for word, number in regiment.u.items():
            troops = self._troops.get(word) or AzgaarTroops(name=word)
            men, type = round(number * troops.crew), _TYPES.get(troops.type, "light infantry")
            parts = divide_up(men, settings.LARGEST_UNIT(self._rules))
            require_at_most(limits.UNITS_OF_A_WORLD, len(self._units) + parts, "units")
            for part in range(parts):
                name = self._unit_names.new(f"{faction} {'ships' if word == 'fleet' else word}")
                share, mount = men // parts + (part < men % parts), _MOUNT * (type == "cavalry")
                is_small = share < settings.SMALLEST_UNIT(self._rules)
                morale = f"{self._skill / 2:g}" if is_small else None
                self._units.append(_Unit(name, faction, share, self._skill, type, mount, morale))
                yield name

    def _armies(
        self, forces: list[tuple[str, AzgaarRegiment]], names: Names
    ) -> Iterator[dict[str, Any]]:
        uses = Counter(folded(regiment.name) for _, regiment in forces)
        for faction, regiment in forces:
            plain = regiment.name.strip() or "Regiment"
            name = names.new(f"{plain} of {faction}" if uses[folded(regiment.name)] > 1 else plain)
            if units := list(self._raise(faction, regiment)):
                post = {"region": self._station(regiment), "unit": units}
                commander = self._appoint(faction, afloat=bool(regiment.n))
                yield {"name": name, "faction": faction, "commander": commander} | post

    def _appoint(self, faction: str, *, afloat: bool) -> str:
        """A captive's name is learnt too, so it is not his army's either."""
        name = self._leader_names.new(f"{faction} {'captain' if afloat else 'general'}")
        self.commanders.append({"name": name, "faction": faction})
        if afloat:
            self.captains.add(name)
        return name

    def roster(self, source: str) -> ImportRoster | None:
        rows = list(map(tuple, self._units))
        return ImportRoster(source=source, columns=_Unit._fields, rows=rows) if rows else None

    def upkeep(self) -> Counter[str]:
        """Of each faction, on one payday."""
        wage, fodder = settings.WAGE(self._rules), settings.MOUNT_UPKEEP[_MOUNT](self._rules)
        coins = Counter[str]()
        for unit in self._units:
            coins[unit.faction] += unit.men * (unit.skill * wage + fodder * bool(unit.mount))
        return coins

    def wage(self) -> int:
        """Of one man on foot, on one payday."""
        return self._skill * settings.WAGE(self._rules)
