"""Each battle's toll: who fought, whom they lost, and whom they felled."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.engine.worlds import fold_in
from ledger.events.battles import SIDES, BattleDetail, BattleRecorded, CasualtiesTaken
from ledger.rules.auditing import Auditor, Combatant
from ledger.sql.men import MusterRoll, all_but_wages
from ledger.values.fixed import shares
from ledger.values.messages import say
from projections.world import Battle, World

CASUALTY_COLUMNS = (
    "battle_id battle entry date faction unit_id unit men_before losses dead wounded routed "
    "taken deserted side fought felled winner"
)
BATTLE_COLUMNS = "id name entry date winner units losses dead wounded taken deserted"
_TOLLS = ("losses", "dead", "wounded", "taken", "deserted")


@dataclass(kw_only=True)
class _Toll:
    """Of one unit or garrison."""

    part: Combatant
    faction: int | None
    is_unit: bool = True
    men_before: int
    losses: int
    dead: int
    routed: bool = False
    taken: int = 0
    deserted: int = 0

    @property
    def camp(self) -> object:
        """An entered result has no sides, only factions."""
        return self.part.side or self.faction


@dataclass
class _Fought:
    entry: int
    result: BattleRecorded
    parts: Mapping[int, Combatant]
    tolls: dict[int, _Toll]

    def note(self, event: CasualtiesTaken) -> None:
        men = event.men + event.losses
        self.tolls[event.unit] = _Toll(
            part=self.parts.get(event.unit) or Combatant(thing=event.unit, side=None, fought=men),
            faction=event.faction,
            men_before=men,
            losses=event.losses,
            dead=event.dead,
            routed=event.routed,
        )


def _parts(
    world: World, battle: Battle, blows: Counter[int], auditor: Auditor | None
) -> dict[int, Combatant]:
    own = [
        Combatant(thing=unit, side=side, fought=world.units[unit].men, felled=blows[unit])
        for side in SIDES
        for unit in getattr(battle, side)
    ]
    return {it.thing: it for it in (*own, *(auditor.combatants(world, battle) if auditor else ()))}


def _garrisons(world: World, parts: Mapping[int, Combatant]) -> dict[int, _Toll]:
    """No roll keeps a garrison's wounded, so all its losses are dead."""
    return {
        it.thing: _Toll(
            part=it,
            faction=world.regions[it.thing].holder,
            is_unit=False,
            men_before=it.fought,
            losses=it.losses,
            dead=it.losses,
        )
        for it in parts.values()
        if it.thing in world.regions
    }


def _every_battle(engine: Engine, point: Point) -> list[_Fought]:
    world, roll = World(games=engine.games), MusterRoll(engine.games)
    blows: defaultdict[int, Counter[int]] = defaultdict(Counter)
    fought: dict[int, _Fought] = {}
    for logged in all_but_wages(engine, point):
        match event := logged.event:
            case BattleDetail():
                blows[event.battle].update(event.felled())
            case BattleRecorded():
                battle, parts = world.battles.get(event.battle), {}
                if battle:
                    auditor = roll.auditors.get(battle.system or "")
                    parts = _parts(world, battle, blows.pop(battle.id, Counter()), auditor)
                fought[event.battle] = _Fought(logged.entry, event, parts, _garrisons(world, parts))
            case CasualtiesTaken():
                fought[event.battle].note(event)
        fold_in(world, logged)
        for line in roll.lines(world, event):
            toll = fought[line.battle].tolls.get(line.thing) if line.battle in fought else None
            if toll and line.cause == "deserted":
                toll.deserted += line.lost
            elif toll and line.cause != "killed":
                toll.taken += line.lost
    return list(fought.values())


def _felled(tolls: Sequence[_Toll]) -> Counter[int]:
    """A camp's losses go to the others: by their blows, or else by their men who fought."""
    felled = Counter[int]()
    for camp in dict.fromkeys(toll.camp for toll in tolls):
        foes = [toll.part for toll in tolls if toll.camp != camp]
        weights = (
            {foe.thing: foe.felled for foe in foes if foe.felled}
            or {foe.thing: foe.fought for foe in foes if foe.fought}
            or {foe.thing: 1 for foe in foes}
        )
        felled.update(shares(sum(toll.losses for toll in tolls if toll.camp == camp), weights))
    return felled


def _heading(engine: Engine, names: Mapping[int, str], battle: _Fought) -> dict[str, Any]:
    date, winner = engine.reader.date_of(battle.result.day), battle.result.winner
    return {"entry": battle.entry, "date": date, "winner": winner and names[winner]}


def _counts(toll: _Toll) -> dict[str, Any]:
    return vars(toll) | {"wounded": toll.losses - toll.dead}


def casualty_rows(engine: Engine, point: Point) -> Iterator[dict[str, Any]]:
    names = dict(engine.worlds.at(point).names)
    for battle in _every_battle(engine, point):
        tolls = sorted(battle.tolls.values(), key=lambda toll: not toll.is_unit)
        felled, heading = _felled(tolls), _heading(engine, names, battle)
        for toll in tolls:
            thing = toll.part.thing
            name = names[thing] if toll.is_unit else say("the garrison of {region}", names[thing])
            yield {
                **heading,
                **_counts(toll),
                "battle_id": battle.result.battle,
                "battle": names[battle.result.battle],
                "faction": toll.faction and names[toll.faction],
                "unit_id": thing if toll.is_unit else None,
                "unit": name,
                "side": toll.part.side,
                "fought": toll.part.fought,
                "felled": felled[thing],
            }


def battle_rows(engine: Engine, point: Point) -> Iterator[dict[str, Any]]:
    names = dict(engine.worlds.at(point).names)
    for battle in _every_battle(engine, point):
        counts = list(map(_counts, battle.tolls.values()))
        yield {
            **_heading(engine, names, battle),
            **{column: sum(each[column] for each in counts) for column in _TOLLS},
            "id": battle.result.battle,
            "name": battle.result.name,
            "units": sum(each["is_unit"] for each in counts),
        }
