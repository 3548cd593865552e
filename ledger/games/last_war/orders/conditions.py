"""Whether an army has grounds for an act of war. A check and the turn ask the same questions."""

from collections.abc import Collection, Sequence

from ledger.games.last_war import settings
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.realm.allegiance import friends
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.movement import has_ships, has_soldiers
from ledger.games.last_war.war.seas import ports_in_reach, routes_in_reach
from ledger.games.last_war.war.token_forces import has_a_crew
from ledger.plugin.values import Refused
from ledger.plugin.words import listed, say, template
from ledger.plugin.world import Region, Unit, World

AGAINST_CITIES = ("besiege", "assault")
IN_TAKEN_CITIES = ("sack", "burn")
ON_LAND = (*AGAINST_CITIES, *IN_TAKEN_CITIES, "conquer", "plunder", "slave raid", "massacre")
AT_SEA = ("blockade", "piracy")


class CityNotTaken(Refused):
    """It may yet be, earlier in the same turn."""


def _require_enemy(world: World, faction: int, enemies: Collection[int], other: int | None) -> None:
    if other is not None and other not in enemies:
        raise Refused(
            say("{faction} is not at war with {other}.", world.names[faction], world.names[other]),
            say("Put before it: {order}", order_line(f"declare war: {world.names[other]}")),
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
    if region.land.sea or not has_soldiers(world, units):
        raise Refused(
            say("It takes soldiers on land, and the army has none in {region}.", region.name)
        )
    if action in (*AGAINST_CITIES, *IN_TAKEN_CITIES) and city is None:
        raise Refused(
            say("{region} has no city.", region.name), say("{`conquer`} takes the countryside.")
        )
    if action in AGAINST_CITIES:
        if region.holder is not None and friends(world, faction, region.holder):
            raise Refused(
                say(
                    "{holder} holds the city of {region} already.",
                    *(world.names[region.holder], region.name),
                )
            )
        _require_enemy(world, faction, enemies, region.holder)
        return
    occupied = scars.former_owner is not None or scars.unrest or region.fell is not None
    if region.owner == faction and (action == "conquer" or not occupied):
        raise Refused(
            say("{region} is the land of {faction} already.", region.name, world.names[faction])
        )
    if region.owner != faction:
        _require_enemy(world, faction, enemies, region.owner)
    if action in IN_TAKEN_CITIES and not city:
        raise Refused(say("The city of {region} is a ruin already.", region.name))
    if action == "sack" and scars.sacked:
        raise Refused(say("The city of {region} has been sacked already.", region.name))
    needs_city = action not in ("plunder", "slave raid") and city is not None
    if needs_city and region.holder != faction:
        raise CityNotTaken(
            say("The city of {region} is not taken.", region.name),
            say("An assault can take it at once, and a siege at the turn's end."),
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
    if not has_ships(world, units):
        raise Refused(say("It takes at least one ship, and the army has none."))
    if not has_a_crew(world, units):
        fewest = settings.TOKEN_MEN(world.house_rules)
        raise Refused(say("It takes at least one ship, with a crew of {fewest:,}.", fewest))
    if action == "blockade":
        none = template("There is no foreign port in reach of {station}.")
        which = template("Name a foreign port in reach of {station}: {choices}.")
        owners = {port.id: port.holder for port in ports_in_reach(world, station)}
    else:
        none = template("There is no foreign sea route in reach of {station}.")
        which = template("Name a foreign sea route in reach of {station}: {choices}.")
        owners = {route.id: route.faction for route in routes_in_reach(world, station)}
    foreign = [each for each, owner in owners.items() if not friends(world, faction, owner)]
    if not foreign:
        raise Refused(say(none, station.name))
    if wanted is None and len(foreign) == 1:
        (wanted,) = foreign
    if wanted is None or wanted not in foreign:
        choices = listed((world.names[each] for each in foreign), "or")
        raise Refused(say(which, station.name, choices))
    if action == "blockade":
        _require_enemy(world, faction, enemies, owners[wanted])
    return wanted
