"""Where an army can go, how far, and by which way."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from ledger.games.last_war import settings
from ledger.games.last_war.battle.hosts import is_cavalry, is_ship
from ledger.games.last_war.realm.allegiance import modifiers, racial_modifiers, tech_of
from ledger.plugin.values import Refused
from ledger.plugin.words import listed, say
from ledger.plugin.world import Region, Unit, World


def has_ships(world: World, units: Iterable[Unit]) -> bool:
    return any(is_ship(world, unit) and unit.men for unit in units)


def has_soldiers(world: World, units: Iterable[Unit]) -> bool:
    return any(not is_ship(world, unit) and unit.men for unit in units)


def _has_coast(world: World, region: Region) -> bool:
    return any(world.regions[border].land.sea for border in region.borders)


def barrier(world: World, units: Sequence[Unit], region: Region) -> str | None:
    """Why these units cannot be in this region."""
    crews = sum(unit.men for unit in units if is_ship(world, unit))
    if region.land.sea:
        soldiers = sum(unit.roll for unit in units if not is_ship(world, unit))
        room = crews * settings.SHIP_ROOM(world.house_rules)
        if not crews or soldiers > room:
            return say(
                "{region} is a sea, and there are ships for {room:,} of {soldiers:,} men",
                *(region.name, room, soldiers),
            )
    elif crews and not (region.land.port or _has_coast(world, region)):
        return say("ships cannot reach {region}, which has no port and no coast", region.name)
    return None


def require_step(world: World, units: Sequence[Unit], left: Region, entered: Region) -> None:
    if entered is left:
        raise Refused(
            say("The army is in {left} by then.", left.name),
            say("List only the regions that it enters."),
        )
    if entered.id not in left.borders:
        borders = listed((world.names[border] for border in left.borders), "or")
        raise Refused(
            say("{entered} does not border {left}.", entered.name, left.name),
            say("From there: {borders}.", borders) if left.borders else say("No region does."),
        )
    if cause := barrier(world, units, entered):
        raise Refused(say("The way is barred: {cause}.", cause))


def allowance(world: World, faction: int, army: int, units: Sequence[Unit]) -> int:
    """The regions that it may enter in a turn, without forcing its march."""
    rules = world.house_rules
    mounted = bool(units) and all(is_cavalry(unit, rules) for unit in units)
    tech = tech_of(world, faction, has_ships(world, units)) - settings.TECH(rules)
    ruled = modifiers(world, [army, faction])["movement"]
    # An army goes at the pace of its slowest race.
    races = [racial_modifiers(world, faction, unit) for unit in units]
    racial = min(race.get("movement", 0) for race in races or [racial_modifiers(world, faction)])
    base = (settings.CAVALRY_MARCH if mounted else settings.MARCH)(rules)
    return max(0, base + max(0, tech) // settings.TECH_MARCH(rules) + ruled + racial)


def ways_from(
    world: World, start: Region, is_open: Callable[[Region], bool], longest: int | None = None
) -> Iterator[list[Region]]:
    """The regions entered on the shortest way to each other region, the nearest first."""
    ways: dict[int, list[Region]] = {start.id: []}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        if len(ways[here.id]) == longest:
            break
        for region in (world.regions[border] for border in here.borders):
            if region.id not in ways and is_open(region):
                ways[region.id] = [*ways[here.id], region]
                yield ways[region.id]
                frontier.append(region)


def shortest_way(
    world: World,
    start: Region,
    is_goal: Callable[[Region], bool],
    is_open: Callable[[Region], bool],
    longest: int | None = None,
) -> list[Region] | None:
    """The regions entered on the way to the nearest goal other than the start."""
    ways = ways_from(world, start, is_open, longest)
    return next((way for way in ways if is_goal(way[-1])), None)
