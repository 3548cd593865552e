"""Garrisons, prisoners and who struck whom, for the audits."""

from collections import Counter
from collections.abc import Iterator

from ledger.games.last_war import settings
from ledger.games.last_war.events import conquests, realm_orders, sieges, states
from ledger.games.last_war.events.field_battles import HostDrawnUp, SectorStruck
from ledger.games.last_war.events.hardships import PrisonersStarved
from ledger.games.last_war.war.siege_odds import garrison
from ledger.plugin.audits import Auditor, Combatant, Headcount
from ledger.plugin.events import (
    SIDES,
    ArmyEvent,
    BattleBegan,
    BattleRecorded,
    Event,
    RealmChanged,
    Side,
    UnitEvent,
    other_side,
)
from ledger.plugin.troops import formulas
from ledger.plugin.values import folded, shares
from ledger.plugin.world import Battle, Region, World

_WITH_A_CITY = "lost with a city"
_CAUSES: dict[str, tuple[type[Event], ...]] = {
    _WITH_A_CITY: (sieges.CityFell,),
    "raised": (sieges.GarrisonRaised, realm_orders.WorksFinished),
    "changed sides": (conquests.RegionConquered, conquests.RegionFreed, realm_orders.RegionCeded),
    "ravaged": (conquests.RegionRavaged,),
    "ruling": (states.StateRuled, conquests.RegionScarsRuled),
    "starved": (PrisonersStarved,),
    "taken prisoner": (states.StateChanged,),
}


def _cause(event: Event) -> str | None:
    return next((cause for cause, types in _CAUSES.items() if isinstance(event, types)), None)


class _Field:
    """One battle. Its events know slots and their types of troops, and no units."""

    def __init__(self, world: World, began: BattleBegan) -> None:
        self.battle = began.battle
        self._units = {side: [world.units[it] for it in getattr(began, side)] for side in SIDES}
        armies = (world.armies[unit.army] for unit in self._units["attackers"] if unit.army)
        self.region = next((world.regions[army.region] for army in armies), None)
        self._troops: dict[tuple[Side, str], str] = {}
        # By side and type of troops.
        self._fielded, self._felled, self._lost = (Counter[tuple[Side, str]]() for _ in range(3))

    def note(self, event: HostDrawnUp | SectorStruck) -> None:
        if isinstance(event, HostDrawnUp):
            for slot in event.slots:
                self._troops[event.side, slot.name] = slot.troops
                self._fielded[event.side, slot.troops] += slot.men
        else:
            enemy = other_side(event.side)
            self._felled[event.side, self._troops[event.side, event.slot]] += event.losses
            self._lost[enemy, self._troops[enemy, event.target]] += event.losses

    def _members(self, world: World, side: Side, troops: str) -> dict[int, int]:
        members = {
            unit.id: unit.men
            for unit in self._units[side]
            if folded(unit.type) == troops and formulas.can_fight(unit, world.house_rules)
        }
        others = self._fielded[side, troops] - sum(members.values())
        if troops == "garrison" and others > 0 and self.region:
            members[self.region.id] = min(others, garrison(world, self.region))
        return members

    def combatants(self, world: World) -> list[Combatant]:
        """Those of one type share its blows and its losses by their men, as they fought."""
        found = {
            unit.id: Combatant(thing=unit.id, side=side, fought=0)
            for side in SIDES
            for unit in self._units[side]
        }
        for side, troops in self._fielded:
            members = self._members(world, side, troops)
            fought, felled, lost = (
                shares(totals[side, troops], members)
                for totals in (self._fielded, self._felled, self._lost)
            )
            # A correction that kept the battle may have left fewer men than were told of.
            for it, men in members.items():
                found[it] = Combatant(
                    thing=it,
                    side=side,
                    fought=min(men, fought[it]),
                    felled=felled[it],
                    losses=min(men, lost[it]),
                )
        return list(found.values())


class LastWarAuditor(Auditor):
    def __init__(self) -> None:
        self._field: _Field | None = None
        # The battle by which a city is about to fall, and that by which the last one fell.
        self._carried: int | None = None
        self._stormed: int | None = None
        self._garrison_size = 0

    def combatants(self, world: World, battle: Battle) -> list[Combatant]:
        return self._field.combatants(world) if self._field else []

    def _after_a_storm(self, world: World, field: _Field, won: bool) -> Iterator[Headcount]:
        """A city that holds has its whole garrison again at once."""
        for part in field.combatants(world):
            if region := world.regions.get(part.thing):
                whole = Headcount("garrison", region.id, region.holder, garrison(world, region))
                left = whole.men - part.losses
                yield whole._replace(men=left, cause="killed", battle=field.battle)
                if not won:
                    yield whole._replace(cause="replaced")

    def _cities_in(self, world: World, event: Event) -> list[Region]:
        if isinstance(event, UnitEvent | ArmyEvent):
            return []
        if (size := settings.GARRISON(world.house_rules)) != self._garrison_size:
            self._garrison_size = size
            return list(world.regions.values())
        thing = event.thing if isinstance(event, RealmChanged) else getattr(event, "region", 0)
        return [world.regions[thing]] if thing in world.regions else []

    def headcounts(self, world: World, event: Event) -> Iterator[Headcount]:
        field, battle = self._field, None
        if isinstance(event, BattleBegan):
            self._field = _Field(world, event) if event.system == "last-war" else None
        elif field and isinstance(event, HostDrawnUp | SectorStruck):
            field.note(event)
        elif field and isinstance(event, BattleRecorded) and event.battle == field.battle:
            won = event.victors == "attackers"
            yield from self._after_a_storm(world, field, won)
            self._field, self._carried = None, field.battle if won else None
        elif isinstance(event, sieges.UnitLostWithCity):
            yield Headcount("unit", event.unit, event.faction, 0, _WITH_A_CITY, self._stormed)
        elif not isinstance(event, UnitEvent):
            if isinstance(event, sieges.CityFell):
                battle = self._stormed = self._carried
            self._carried = None
        if isinstance(event, states.StateEvent):
            men = event.state.prisoners
            yield Headcount("prisoners", event.faction, event.faction, men, _cause(event))
        for region in self._cities_in(world, event):
            men = garrison(world, region)
            yield Headcount("garrison", region.id, region.holder, men, _cause(event), battle)
