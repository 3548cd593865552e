"""What stands and moves on the map, as far as one reader knows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event
from ledger.events.battles import BattleBegan, CasualtiesTaken
from ledger.events.realm import ArmyMoved, Posting, UnitJoinedArmy
from ledger.maps.colours import colours_of
from ledger.questions.outlooks import Outlook, outlook_of
from ledger.rules.rulebook import Rulebook
from ledger.values.limits import REGIONS_DRAWN
from ledger.values.messages import say
from ledger.values.recent import Recent
from projections.visibility import Viewer, is_own, is_told_all, seen
from projections.world import World

_BATTLEFIELDS = Recent(8)
_LOCATING: list[type[Event]] = [ArmyMoved, Posting, BattleBegan, CasualtiesTaken]


def can_be_drawn(world: World) -> bool:
    return 0 < len(world.regions) <= REGIONS_DRAWN


@dataclass(frozen=True, kw_only=True)
class ForceMarker:
    faction: str
    name: str
    men: int
    # If its page is open to the reader.
    army: int | None = None
    # If it is not in sight today.
    seen_on: str | None = None


@dataclass(frozen=True, kw_only=True)
class March:
    faction: str
    army: str
    regions: list[int]
    retreat: bool


@dataclass(kw_only=True)
class Scene:
    outlook: Outlook
    ports: list[int]
    colours: dict[str, str]
    terrains: dict[int, str]
    # Each of these is by region.
    forces: dict[int, list[ForceMarker]]
    # The faction and the fleet's region, for each blockaded port.
    blockades: dict[int, tuple[str, int]]
    battles: dict[int, dict[int, str]] = field(default_factory=dict)
    # What a ring round a city marks, and where.
    ring: str
    ringed: set[int] = field(default_factory=set)
    taken: set[int] = field(default_factory=set)
    marches: list[March] = field(default_factory=list)


def last_seen(outlook: Outlook) -> Counter[tuple[str | None, str | None, str, str]]:
    """Others' men: by where they were last seen, what they have left, whose they are, and when."""
    borrowed = {unit for army in outlook.armies for unit in army.units}
    men: Counter[tuple[str | None, str | None, str, str]] = Counter()
    for unit in outlook.met:
        if (unit.region or unit.left) and unit.name not in borrowed:
            men[unit.region, unit.left, unit.faction, unit.seen_on] += unit.men
    return men


def _forces(world: World, viewer: Viewer, outlook: Outlook) -> dict[int, list[ForceMarker]]:
    forces, ids = defaultdict(list), {each.name: each.id for each in outlook.regions}
    for it in (each for each in outlook.armies if each.units):
        army = it.id if is_own(viewer, world, it.id) else None
        forces[ids[it.region]].append(
            ForceMarker(faction=it.faction, name=it.name, men=it.men, army=army)
        )
    for (region, left, faction, date), men in last_seen(outlook).items():
        old = date if date != outlook.date or not region else None
        force = ForceMarker(
            faction=faction, name=say("Troops of {faction}", faction), men=men, seen_on=old
        )
        forces[ids[region or left or ""]].append(force)
    return dict(forces)


def _blockades(world: World, viewer: Viewer) -> Iterator[tuple[int, tuple[str, int]]]:
    for fleet, port in (each for game in Rulebook.of(world) for each in game.blockades(world)):
        concerned = (fleet.faction, fleet.lent_to, port.owner, port.holder)
        if viewer.is_gm or (viewer.faction and viewer.faction in concerned):
            yield port.id, (world.names[fleet.faction], fleet.region)


def _marches(world: World, moves: list[ArmyMoved]) -> list[March]:
    marches, latest = list[March](), dict[int, March]()
    for move in moves:
        march = latest.get(move.army)
        if march and (march.regions[-1], march.retreat) == (move.left, move.retreating):
            march.regions.append(move.region)
        elif move.left != move.region:
            faction, army, way = (
                world.names[move.faction],
                world.names[move.army],
                [move.left, move.region],
            )
            latest[move.army] = March(
                faction=faction, army=army, regions=way, retreat=move.retreating
            )
            marches.append(latest[move.army])
    return marches


def _battlefields(world: World, events: list[Event]) -> dict[int, int]:
    """By battle. Going back from today, each army is put where it stood when it fought."""
    armies, places, fields = dict[int, int | None](), dict[int, int](), {}
    for event in reversed(events):
        if isinstance(event, ArmyMoved):
            places[event.army] = event.left
        elif isinstance(event, Posting):
            armies[event.unit] = None if isinstance(event, UnitJoinedArmy) else event.army
        elif isinstance(event, BattleBegan | CasualtiesTaken):
            units = (
                event.defenders + event.attackers
                if isinstance(event, BattleBegan)
                else [event.unit]
            )
            fighting = filter(None, (armies.get(each, world.units[each].army) for each in units))
            if army := next(fighting, None):
                fields[event.battle] = places.get(army, world.armies[army].region)
    return fields


def _knows_where(viewer: Viewer, world: World, battle: int, region: int) -> bool:
    """Others hear of a battle when it is over, and of its place only by its name."""
    fought = world.battles[battle]
    heard = battle not in world.open_battles and world.names[region] in fought.name
    return viewer.is_gm or viewer.faction in fought.factions or heard


def _every_battlefield(engine: Engine, point: Point) -> dict[int, int]:
    def found() -> dict[int, int]:
        events = [each.event for each in engine.reader.of_types(point, _LOCATING)]
        return _battlefields(engine.worlds.at(point), events)

    return _BATTLEFIELDS.get(point, found)


def regions_of(engine: Engine, point: Point, viewer: Viewer, thing: int) -> list[int]:
    """Where a reader finds a thing on the map: nowhere, if its place is not theirs to know."""
    world = engine.worlds.at(point)
    if not can_be_drawn(world):
        return []
    if thing in world.regions:
        return [thing]
    if thing in world.factions:
        return [each.id for each in world.regions.present() if each.owner == thing]
    if thing in world.battles:
        region = _every_battlefield(engine, point).get(thing)
        return [region] if region and _knows_where(viewer, world, thing, region) else []
    unit = world.units.get(thing)
    army = world.armies.get(unit.army or 0 if unit else thing)
    return [army.region] if army and not army.gone and is_own(viewer, world, thing) else []


def scene_of(engine: Engine, after: Point | None, end: Point, viewer: Viewer) -> Scene:
    """The armies as they stand at `end`, and the marches and battles since `after`."""
    ring = engine.games.ring
    takings = [each for each in engine.games.events if each.takes_region or each.mark == ring]
    types = [*_LOCATING, *takings]
    events = [it.event for it in engine.reader.of_types(end, types, after.position if after else 0)]
    world = engine.worlds.at(end)
    outlook = outlook_of(world, viewer, without=["factions", "units"])
    moves = (each for each in events if isinstance(each, ArmyMoved))
    scene = Scene(
        outlook=outlook,
        colours=colours_of(world),
        terrains={
            it.id: "mountains" if it.land.mountain else it.land.terrain or ""
            for it in world.regions.present()
        },
        ports=[it.id for it in world.regions.present() if it.land.port],
        forces=_forces(world, viewer, outlook),
        blockades=dict(_blockades(world, viewer)),
        taken={vars(each)["region"] for each in events if each.takes_region},
        ring=ring,
        ringed={each.id for each in outlook.regions if each.threats()}
        | {
            vars(it).get("region", 0)
            for it in events
            if it.mark == ring and seen(viewer, world, it)
        },
        marches=_marches(world, [each for each in moves if is_told_all(viewer, world, each)]),
    )
    for id, region in _battlefields(world, events).items():
        if _knows_where(viewer, world, id, region):
            scene.battles.setdefault(region, {})[id] = world.battles[id].name
    return scene
