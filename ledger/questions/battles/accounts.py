"""One battle, step by step."""

from dataclasses import dataclass

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.battles import SIDES, BattleBegan, BattleRecorded, CasualtiesTaken
from ledger.events.profiles import Value
from ledger.questions.teller import Teller
from ledger.rules.fighting import Situation
from ledger.rules.rulebook import Rulebook
from ledger.values.dice import Roll
from ledger.values.errors import NotFound
from ledger.values.messages import say
from projections.narration import Happening
from projections.world import Battle, Unit, World


@dataclass(frozen=True, kw_only=True)
class Toll:
    unit: str
    unit_id: int
    faction: str
    # None for a battle entered as a bare result.
    side: str | None
    men_before: int
    losses: int
    dead: int
    routed: bool


@dataclass(frozen=True, kw_only=True)
class BattleStory:
    id: int
    name: str
    system: str | None
    date: str
    open: bool
    winner: str | None
    victors: str | None
    units: list[Toll]
    events: list[Happening]
    rolls: list[Roll]
    situation: Situation | None


@dataclass(frozen=True, kw_only=True)
class SystemSheet:
    id: int
    name: str
    system: str
    values: dict[str, Value]
    # The fields that have been set. The rest follow from the unit, by rules of our own.
    set: list[str]


def system_sheet(world: World, unit: Unit, system: str) -> SystemSheet:
    sheet = Rulebook.of(world).profile_in(system).of(unit, world.house_rules)
    return SystemSheet(
        id=unit.id,
        name=unit.name,
        system=sheet.game,
        values=sheet.model_dump(),
        set=list(unit.sheets.get(sheet.game, ())),
    )


def situation_of(world: World, battle: Battle) -> Situation | None:
    return (
        Rulebook.of(world).table_of(battle.system).situation(world, battle)
        if battle.state
        else None
    )


def story_of(engine: Engine, point: Point, reference: int | str | None) -> BattleStory:
    world = engine.worlds.at(point)
    if not world.battles:
        raise NotFound(say("No battle has been fought yet."))
    latest = (world.open_battles or list(world.battles))[-1]
    battle, names = world.battles.ever(latest if reference is None else reference), world.names
    is_open, teller = battle.id in world.open_battles, Teller(engine, point)
    steps = list(engine.reader.about(point, battle.id))
    events = [logged.event for logged in steps]
    began = events[0] if isinstance(events[0], BattleBegan) else None
    sides = {unit: side for side in SIDES for unit in getattr(began, side, ())}
    result = next((event for event in events if isinstance(event, BattleRecorded)), None)
    return BattleStory(
        id=battle.id,
        name=battle.name,
        system=battle.system,
        date=world.calendar.text(events[0].day),
        open=is_open,
        winner=names[result.winner] if result and result.winner else None,
        victors=result.victors if result else None,
        units=[
            Toll(
                unit=names[event.unit],
                unit_id=event.unit,
                faction=names[event.faction],
                side=sides.get(event.unit),
                men_before=event.men + event.losses,
                losses=event.losses,
                dead=event.dead,
                routed=event.routed,
            )
            for event in events
            if isinstance(event, CasualtiesTaken)
        ],
        events=list(map(teller.tell, steps)),
        rolls=[roll for event in events for roll in event.dice()],
        situation=situation_of(world, battle),
    )
