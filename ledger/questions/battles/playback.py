"""A battle step by step as a viewer may see it, with the hexes if it was fought on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event
from ledger.events.battles import (
    SIDE_NAMES,
    SIDES,
    BattleBegan,
    BattleDetail,
    BattleRecorded,
    Block,
    CasualtiesTaken,
    HexPicture,
    Piece,
)
from ledger.events.fates import MenLost
from ledger.questions.teller import Teller
from ledger.values.dice import with_brief_rolls
from ledger.values.errors import NotFound
from ledger.values.messages import say
from projections.visibility import Viewer, is_told_all, seen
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
    # Every block of both lines as it stands afterwards, for a battle that is fought in lines.
    blocks: list[Block] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class BattleReplay(BattleTitle):
    # Rows of terrain names, if it was on hexes and the viewer may see them.
    terrain: list[list[str]]
    # The name and the side of each unit on the hexes.
    units: dict[int, tuple[str, str]]
    frames: list[Frame]
    # Whose each unit on the hexes was, and who fought on each side.
    unit_factions: dict[int, str] = field(default_factory=dict)
    sides: dict[str, list[str]] = field(default_factory=dict)
    verdict: str | None = None


@dataclass(frozen=True, kw_only=True)
class BattleResult:
    factions: list[str]
    # A faction, or in a fight within one "the attackers" or "the defenders".
    winner: str | None
    # By faction. Only those who fought it know them.
    losses: dict[str, int]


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


def results_of(engine: Engine, point: Point, viewer: Viewer) -> dict[int, BattleResult]:
    world, results = engine.worlds.at(point), dict[int, BattleResult]()
    for _, _, event in engine.reader.of_types(point, [BattleRecorded, CasualtiesTaken, MenLost]):
        if isinstance(event, BattleRecorded):
            side = SIDE_NAMES.get(event.victors or "")
            results[event.battle] = BattleResult(
                factions=[world.names[each] for each in event.factions],
                winner=world.names[event.winner] if event.winner else side,
                losses={},
            )
        elif (
            isinstance(event, CasualtiesTaken | MenLost)
            and (result := results.get(event.battle or 0))
            and is_told_all(viewer, world, event)
        ):
            faction = world.names[event.faction]
            lost = event.lost if isinstance(event, MenLost) else event.losses
            result.losses[faction] = result.losses.get(faction, 0) + lost
    return results


def _after(blocks: list[Block], changes: Sequence[Block]) -> list[Block]:
    standing = {(block.side, block.place): block for block in blocks}
    for change in changes:
        old = standing.get(key := (change.side, change.place))
        standing[key] = (
            replace(old, men=max(0, old.men + change.men), broken=old.broken or change.broken)
            if old
            else change
        )
    return [block for block in standing.values() if block.troops]


def _owners(world: World, events: Sequence[Event]) -> dict[int, int]:
    """Each unit's faction on the day, since a unit may change sides afterwards."""
    began = [event for event in events if isinstance(event, BattleBegan)]
    today = {unit: world.units[unit].faction for e in began for unit in e.attackers + e.defenders}
    return today | {e.unit: e.faction for e in events if isinstance(e, CasualtiesTaken)}


def replay_of(engine: Engine, point: Point, battle: int, viewer: Viewer) -> BattleReplay:
    teller, world = Teller(engine, point), engine.worlds.at(point)
    title = next((each for each in titles_of(world, viewer) if each.id == battle), None)
    if title is None:
        raise NotFound(say("No such battle is known on {date}.", world.date))
    steps = list(engine.reader.about(point, battle))
    owners = _owners(world, [logged.event for logged in steps])
    replay, verdict = BattleReplay(**vars(title), terrain=[], units={}, frames=[]), None
    blocks: list[Block] = []
    for position, _, event in steps:
        names = teller.reach(position).names
        told = with_brief_rolls(event) if viewer.is_gm and event.dice() else event
        if not (text := seen(viewer, world, told, names)):
            continue
        for side in SIDES if isinstance(event, BattleBegan) else ():
            replay.sides[side] = list(dict.fromkeys(names[owners[u]] for u in getattr(event, side)))
        verdict = text if isinstance(event, BattleRecorded) else verdict
        picture = event.picture() if isinstance(event, BattleDetail) else HexPicture()
        replay.terrain.extend(map(list, picture.terrain))
        for unit, side in picture.sides.items():
            replay.units[unit], replay.unit_factions[unit] = (
                (names[unit], side),
                names[owners[unit]],
            )
        blocks = _after(blocks, picture.blocks)
        rolls = list(map(str, event.dice())) if viewer.is_gm else []
        replay.frames.append(
            Frame(text=text, rolls=rolls, figures=dict(picture.pieces), blocks=blocks)
        )
    return replace(replay, verdict=verdict)
