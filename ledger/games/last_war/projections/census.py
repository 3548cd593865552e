"""The people whom each region has lost.

Projections run in the order of their modules' names, so this one finds the land as it was.
"""

from ledger.games.last_war.events.conquests import Scarred
from ledger.games.last_war.events.realm_orders import LevyCalled
from ledger.games.last_war.state import Depopulation, LastWar
from ledger.plugin.events import RegionRuled
from ledger.plugin.world import Projection, World

projection = Projection(LastWar)


@projection.on(Scarred, LevyCalled)
def _count(world: World, event: Scarred | LevyCalled) -> None:
    before, after = world.regions[event.region].land, event.land
    depopulated = LastWar.of(world).depopulated
    lost = depopulated.get(event.region, Depopulation())
    if (population := lost.population + before.population - after.population) > 0:
        income = max(0, lost.income + before.income - after.income)
        lost = Depopulation(population=population, income=income, left=after.population)
        depopulated[event.region] = lost
    else:
        depopulated.pop(event.region, None)


@projection.on(RegionRuled)
def _take_the_gms_word(world: World, event: RegionRuled) -> None:
    """A population that the GM sets is all that the region is meant to have."""
    depopulated = LastWar.of(world).depopulated
    if (lost := depopulated.get(event.region)) and lost.left != event.land.population:
        del depopulated[event.region]
