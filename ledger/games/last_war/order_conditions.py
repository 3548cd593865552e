"""Whether an army has grounds for an act of war. A check and the turn ask the same questions."""

from collections.abc import Collection, Sequence

from ledger.games.last_war.allegiance import friends
from ledger.games.last_war.movement import has_ships, has_soldiers
from ledger.games.last_war.seas import ports_in_reach, routes_in_reach
from ledger.games.last_war.state import LastWar
from ledger.values.errors import Refused
from ledger.values.wording import listed
from projections.world import Region, Unit, World

AGAINST_CITIES = ("besiege", "assault")
IN_TAKEN_CITIES = ("sack", "burn")
ON_LAND = (*AGAINST_CITIES, *IN_TAKEN_CITIES, "conquer", "plunder", "slave raid", "massacre")
AT_SEA = ("blockade", "piracy")


class CityNotTaken(Refused):
    """It may yet be, earlier in the same turn."""


def _require_enemy(world: World, faction: int, enemies: Collection[int], other: int | None) -> None:
    if other is not None and other not in enemies:
        raise Refused(
            f"{world.names[faction]} is not at war with {world.names[other]}. "
            f"Put before it: declare war: {world.names[other]}"
        )


def require_grounds(
    world: World,
    faction: int,
    enemies: Collection[int],
    action: str,
    units: Sequence[Unit],
    region: Region,
) -> None:
    scars, city = LastWar.of(world).scars(region.id), region.land.city
    if region.land.sea or not has_soldiers(units):
        raise Refused(f"It takes soldiers on land, and the army has none in {region.name}.")
    if action in (*AGAINST_CITIES, *IN_TAKEN_CITIES) and city is None:
        raise Refused(f"{region.name} has no city. `conquer` takes the countryside.")
    if action in AGAINST_CITIES:
        if region.holder is not None and friends(world, faction, region.holder):
            raise Refused(f"{world.names[region.holder]} holds the city of {region.name} already.")
        _require_enemy(world, faction, enemies, region.holder)
        return
    occupied = scars.former_owner is not None or scars.unrest or region.fell is not None
    if region.owner == faction and (action == "conquer" or not occupied):
        raise Refused(f"{region.name} is the land of {world.names[faction]} already.")
    if region.owner != faction:
        _require_enemy(world, faction, enemies, region.owner)
    if action in IN_TAKEN_CITIES and not city:
        raise Refused(f"The city of {region.name} is a ruin already.")
    if action == "sack" and scars.sacked:
        raise Refused(f"The city of {region.name} has been sacked already.")
    needs_city = action not in ("plunder", "slave raid") and city is not None
    if needs_city and region.holder != faction:
        raise CityNotTaken(
            f"The city of {region.name} is not taken. An assault can take it at once, "
            "and a siege at the turn's end."
        )


def prey(
    world: World,
    faction: int,
    enemies: Collection[int],
    action: str,
    units: Sequence[Unit],
    station: Region,
    wanted: int | None,
) -> int:
    """The port to blockade or the route to prey on. It need not be named if there is only one."""
    if not has_ships(units):
        raise Refused("It takes at least one ship, and the army has none.")
    if action == "blockade":
        what = "port"
        owners = {port.id: port.holder for port in ports_in_reach(world, station)}
    else:
        what = "sea route"
        owners = {route.id: route.faction for route in routes_in_reach(world, station)}
    foreign = [each for each, owner in owners.items() if not friends(world, faction, owner)]
    if wanted is None and len(foreign) == 1:
        (wanted,) = foreign
    if wanted is None or wanted not in foreign:
        choices = listed((world.names[each] for each in foreign), "or")
        raise Refused(f"Name a foreign {what} in reach of {station.name}: {choices}.")
    if action == "blockade":
        _require_enemy(world, faction, enemies, owners[wanted])
    return wanted
