"""A battle step by step as a viewer may see it, with the hexes if it was fought on them."""

from dataclasses import dataclass

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.battles import BattleDetail, HexPicture, Piece
from ledger.reports.sentences import Teller
from ledger.values.errors import NotFound
from projections.visibility import Viewer, seen
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class BattleTitle:
    id: int
    name: str
    date: str
    system: str | None
    open: bool


@dataclass(frozen=True, kw_only=True)
class Frame:
    text: str
    # Only for the GM, since they show which dice were typed.
    rolls: list[str]
    # How the units that it touched stand afterwards.
    figures: dict[int, Piece]


@dataclass(frozen=True, kw_only=True)
class BattleReplay(BattleTitle):
    # Rows of terrain names, if it was on hexes and the viewer may see them.
    terrain: list[list[str]]
    # The name and the side of each unit on the hexes.
    units: dict[int, tuple[str, str]]
    frames: list[Frame]


def titles_of(world: World, viewer: Viewer) -> list[BattleTitle]:
    """Until it is over, a battle is known only to those who fight it."""
    return [
        BattleTitle(
            id=battle.id,
            name=battle.name,
            date=world.calendar.text(battle.day),
            system=battle.system,
            open=battle.id in world.open_battles,
        )
        for battle in reversed(world.battles.values())
        if viewer.is_gm or viewer.faction in battle.factions or battle.id not in world.open_battles
    ]


def replay_of(engine: Engine, point: Point, battle: int, viewer: Viewer) -> BattleReplay:
    teller, world = Teller(engine, point), engine.worlds.at(point)
    title = next((each for each in titles_of(world, viewer) if each.id == battle), None)
    if title is None:
        raise NotFound(f"No such battle is known on {world.date}.")
    terrain: list[list[str]] = []
    units: dict[int, tuple[str, str]] = {}
    frames = []
    for position, _, event in engine.reader.about(point, battle):
        names = teller.reach(position).names
        if not (text := seen(viewer, world, event, names)):
            continue
        picture = event.picture() if isinstance(event, BattleDetail) else HexPicture()
        terrain += map(list, picture.terrain)
        units |= {unit: (names[unit], side) for unit, side in picture.sides.items()}
        rolls = list(map(str, event.dice())) if viewer.is_gm else []
        frames.append(Frame(text=text, rolls=rolls, figures=dict(picture.pieces)))
    return BattleReplay(**vars(title), terrain=terrain, units=units, frames=frames)
