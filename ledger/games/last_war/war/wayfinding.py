"""Choosing a march's way from its goal, by the map and the marcher's own affairs alone."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from ledger.games.last_war.realm.allegiance import may_cross
from ledger.games.last_war.war.movement import barrier
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Region, Unit, World

# In regions: the detour that it is worth to stay out of one, by whose it is.
_OF_THE_GOAL, _OF_AN_ENEMY, _OF_A_STRANGER = 3, 10**4, 10**8


@dataclass(frozen=True)
class Wayfinder:
    world: World
    faction: int
    units: Sequence[Unit]
    # As the orders before the march leave them.
    enemies: Collection[int]
    former_allies: Collection[int]

    def way(self, start: Region, stops: Sequence[Region]) -> list[Region]:
        """Every region entered. A stop that borders the last is entered straight from it."""
        way: list[Region] = []
        named = {stop.owner for stop in stops}
        for here, stop in zip([start, *stops], stops, strict=False):
            is_plain = stop is here or stop.id in here.borders
            way += [stop] if is_plain else self._between(here, stop, named)
        return way

    def _detour(self, region: Region, named: Collection[int | None]) -> int:
        if may_cross(self.world, self.faction, region) and region.owner not in self.former_allies:
            return 0
        if region.owner in named:
            return _OF_THE_GOAL
        return _OF_AN_ENEMY if region.owner in self.enemies else _OF_A_STRANGER

    def _between(self, start: Region, goal: Region, named: Collection[int | None]) -> list[Region]:
        if cause := barrier(self.world, self.units, goal):
            raise Refused(say("The way is barred: {cause}.", cause))
        way = self._cheapest(start, goal, lambda region: 1 + self._detour(region, named))
        if way is None:
            raise Refused(
                say(
                    "No way that this army can take leads from {start} to {goal}.",
                    start.name,
                    goal.name,
                )
            )
        for region in (each for each in way if self._detour(each, named) == _OF_A_STRANGER):
            raise Refused(
                say(
                    "Every way to {goal} crosses land that is closed, such as {region} of {owner}.",
                    *(goal.name, region.name, self.world.names[region.owner or 0]),
                ),
                say("To go without leave, name it: {region} > {goal}", region.name, goal.name),
            )
        return way

    def _cheapest(
        self, start: Region, goal: Region, cost: Callable[[Region], int]
    ) -> list[Region] | None:
        regions, found, met = self.world.regions, count(1), {start.id}
        frontier: list[tuple[int, int, list[Region]]] = [(0, 0, [start])]
        while frontier:
            spent, _, way = heappop(frontier)
            if way[-1] is goal:
                return way[1:]
            # A region costs the same from every side, so the first way to meet it is the cheapest.
            for region in (regions[each] for each in way[-1].borders if each not in met):
                met.add(region.id)
                if not barrier(self.world, self.units, region):
                    heappush(frontier, (spent + cost(region), next(found), [*way, region]))
        return None
