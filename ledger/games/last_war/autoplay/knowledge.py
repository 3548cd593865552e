"""What a faction knows. All that it is told of the others comes through here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ledger.games.last_war import settings
from ledger.games.last_war.autoplay.tempers import Temper
from ledger.games.last_war.realm.allegiance import armies_of
from ledger.games.last_war.realm.year import is_held
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.movement import has_ships
from ledger.games.last_war.war.token_forces import least_force
from ledger.plugin.troops import armies_in, units_of
from ledger.plugin.values import ONE
from ledger.plugin.world import Army, Region, Unit, World, sightings

_USUAL_SKILL = 10
# In years: how long it trusts where it saw an army, and how many men it saw.
_TRUSTS_A_PLACE, _TRUSTS_A_COUNT = 2, 4
_ILL_FAME = 2


def strength_of(units: list[Unit]) -> int:
    """In men of the usual Skill."""
    return sum(unit.men * unit.skill for unit in units) // (ONE * _USUAL_SKILL)


@dataclass
class Column:
    """The armies in one place that go as one, under the name of the first."""

    armies: list[Army]
    units: list[Unit]

    @property
    def army(self) -> Army:
        return self.armies[0]

    @cached_property
    def strength(self) -> int:
        return strength_of(self.units)


class Knowledge:
    """Its own affairs, the map, the wars and alliances, and the troops that it has seen."""

    def __init__(self, world: World, faction: int, temper: Temper) -> None:
        self.world, self.id, self.temper = world, faction, temper
        self._war = war = LastWar.of(world)
        self.is_stand_in = not war.state(faction).npc
        self.enemies, self.allies = war.tied(faction, "war"), war.tied(faction, "alliance")
        self.lands = [each for each in world.regions.present() if each.owner == faction]
        self.homes = [each for each in self.lands if is_held(each, faction) and not each.land.sea]
        self.armies = armies_of(world, faction)
        self.columns = sorted(self._columns(), key=lambda column: -column.strength)
        self.strength = sum(column.strength for column in self.columns)
        # Of the others' men: by faction, and the enemies' by region.
        self._men_of: Counter[int] = Counter()
        self.foes_in: Counter[int] = Counter()
        for other, men, region in self._seen():
            self._men_of[other] += men
            if region and other in self.enemies:
                self.foes_in[region] += men

    def _columns(self) -> Iterator[Column]:
        """A stand-in leaves its player's armies as they were made."""
        gathered: dict[tuple[int, int], Column] = {}
        own = (Column([army], list(units_of(self.world, army))) for army in self.armies)
        for column in sorted(own, key=lambda column: -column.strength):
            army, posture = column.army, self._war.posture(column.army.id)
            if has_ships(self.world, column.units) or not column.strength or posture.handed_over:
                continue
            is_tied = posture.defending or posture.engaged or army.region in self._war.sieges
            alone = self.is_stand_in or is_tied or army.faction != self.id
            first = gathered.setdefault((army.region, army.id if alone else 0), column)
            if first is not column:
                gathered[army.region, 0] = Column([*first.armies, army], first.units + column.units)
        return iter(gathered.values())

    def _seen(self) -> Iterator[tuple[int, int, int | None]]:
        """Each unit of another's: whose it is, its men, and where it is thought to be."""
        world = self.world
        watched = {
            region.id: region
            for region in world.regions.present()
            if region.armies and self.id in sightings.onlookers(world, region)
        }
        in_sight = set()
        for region in watched.values():
            for unit in (u for army in armies_in(world, region) for u in units_of(world, army)):
                in_sight.add(unit.id)
                yield unit.faction, unit.men, region.id
        for unit_id, last in world.sightings.get(self.id, {}).items():
            age = world.year - world.calendar.date(last.day).year
            if unit_id not in in_sight and age < _TRUSTS_A_COUNT:
                is_gone = sightings.has_departed(world, self.id, world.units[unit_id])
                is_there = age < _TRUSTS_A_PLACE and not is_gone
                yield last.faction, last.men, last.region if is_there else None

    @cached_property
    def _sizes(self) -> Counter[int | None]:
        sizes: Counter[int | None] = Counter()
        for region in self.world.regions.present():
            sizes[region.owner] += 1 + (region.land.city or 0)
        return sizes

    @cached_property
    def frontier(self) -> list[Region]:
        """The regions next to its own."""
        near = {each for land in self.lands for each in land.borders}
        return [self.world.regions[each] for each in near - {land.id for land in self.lands}]

    @cached_property
    def neighbours(self) -> list[int]:
        others = {region.owner for region in self.frontier if region.owner}
        return sorted(others, key=lambda other: self.world.factions[other].key)

    def odds(self, *others: int) -> float:
        """Its strength over theirs."""
        return self.strength / max(1, sum(map(self._might, others)))

    def _might(self, other: int) -> int:
        """It takes their land to be armed as its own is, or half as well once it has met them."""
        own = self.strength / max(1, self._sizes[self.id])
        # A city's garrison is the measure of what is likely.
        usual = settings.GARRISON(self.world.house_rules) or own
        density = min(max(own, usual / 4), usual)
        guess = round(self._sizes[other] * density)
        is_met = other in self.enemies and other in self._men_of
        return max(self._men_of[other], guess // 2 if is_met else guess)

    @cached_property
    def least_force(self) -> int:
        """The men that it takes to master a region. It knows only its own regions' people."""
        needs = [least_force(self.world, land) for land in self.lands]
        fewest = settings.TOKEN_MEN(self.world.house_rules)
        return max(fewest, min(max(needs, default=0), self.strength // 2))

    def walls_of(self, region: Region) -> int:
        """The garrison. That a city has fallen is news to all."""
        levels = 0 if region.fell is not None else region.land.city or 0
        return levels * settings.GARRISON(self.world.house_rules)

    def was_ours(self, region: Region) -> bool:
        return self.id in (region.owner, self._war.scars(region.id).former_owner)

    def is_wary_of(self, other: int) -> bool:
        """A name is what the GM's realms have heard. A player is not told it, so no stand-in is."""
        state = self._war.state(other)
        return not self.is_stand_in and state.rumours - min(0, state.standing) >= _ILL_FAME

    @cached_property
    def feared(self) -> list[int]:
        return [
            each for each in self.neighbours if self.is_wary_of(each) and each not in self.allies
        ]
