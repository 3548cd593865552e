"""People growing back where war and levies have thinned them."""

from ledger.games.last_war import settings
from ledger.games.last_war.events.conquests import PeopleGrewBack
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.plugin.events import Events
from ledger.plugin.values import ONE, Day, divide_up
from ledger.plugin.world import World


def grow_back(world: World, day: Day) -> Events:
    """Never beyond what was lost, and not in land that is ravaged or cut off."""
    war, share = LastWar.of(world), settings.REGROWTH(world.house_rules)
    for region_id, lost in list(war.depopulated.items()) if share else ():
        region, scars = world.regions[region_id], war.scars(region_id)
        if scars.ravaged or is_invested(world, region):
            continue
        grown, land = divide_up(lost.population * share, ONE), region.land
        income = land.income + lost.income * grown // lost.population
        land = land.model_copy(update={"population": land.population + grown, "income": income})
        yield PeopleGrewBack(day=day, region=region.id, land=land, scars=scars, grown=grown)
