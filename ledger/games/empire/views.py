"""Bataille Empire's aids for the table: the order of battle, the group check and the modifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ledger.games.empire import groups, modifiers, settings
from ledger.games.empire.commands import place_from
from ledger.games.empire.events import Regiment
from ledger.games.empire.profile import EmpireProfile
from ledger.games.empire.state import EmpireTable
from ledger.plugin.battles import battle_of
from ledger.plugin.values import Refused, unknown
from ledger.plugin.words import say
from ledger.plugin.world import World

Ref = int | str
_TESTS = ("charge", "combat", "fire", "morale")


@dataclass(frozen=True, kw_only=True)
class Supposing:
    """How units stand, where no open battle says so or it says otherwise."""

    column: Sequence[Ref] = ()
    disordered: Sequence[Ref] = ()
    places: Sequence[tuple[Ref, str]] = ()

    def regiment(self, world: World, reference: Ref) -> Regiment:
        unit = world.units.find(reference)
        battle = battle_of(world, unit.id)
        if battle and isinstance(battle.state, EmpireTable):
            regiment = battle.state.figures[unit.id]
        else:
            regiment = EmpireProfile.of(unit, world.house_rules).regiment()
        changes: list[tuple[Ref, dict[str, Any]]] = [
            *((each, {"formation": "column"}) for each in self.column),
            *((each, {"disordered": True}) for each in self.disordered),
            *((each, {"place": place_from(text)}) for each, text in self.places),
        ]
        for other, change in changes:
            if world.units.find(other) is unit:
                regiment = regiment.model_copy(update=change)
        return regiment


@dataclass(frozen=True, kw_only=True)
class Corps:
    faction: str
    points: int
    most_divisions: int
    units: list[dict[str, Any]]
    fault: str | None


def corps_of(world: World, reference: Ref) -> Corps:
    faction, rules = world.factions.find(reference), world.house_rules
    units = [unit for unit in world.active_units() if unit.faction == faction.id]
    sheets = {unit.name: EmpireProfile.of(unit, rules) for unit in units}
    points = sum(sheet.points for sheet in sheets.values())
    return Corps(
        faction=faction.name,
        points=points,
        most_divisions=groups.most_divisions(points, rules),
        units=[
            {"division": sheet.division, "unit": name}
            | sheet.model_dump(include={"arm", "status", "level", "bases", "points"})
            | {"cohesion": sheet.regiment().cohesion - sheet.regiment().losses}
            for name, sheet in sorted(sheets.items(), key=lambda each: each[1].division)
        ],
        fault=groups.too_many_divisions(list(sheets.values()), rules),
    )


@dataclass(frozen=True, kw_only=True)
class GroupCheck:
    ok: bool
    faults: list[str]
    # The units whose distance and facing could not be checked.
    unplaced: list[str]
    # The command points that they save by moving as one.
    saves: int = 0


def group_check(world: World, units: Sequence[Ref], on_road: bool, how: Supposing) -> GroupCheck:
    members = {world.units.find(unit).name: how.regiment(world, unit) for unit in units}
    faults = list(groups.group_faults(members, on_road))
    if len({world.units.find(unit).faction for unit in units}) > 1:
        faults.append(say("A group is of one division, and these serve different factions."))
    unplaced = [name for name, regiment in members.items() if not regiment.place]
    saves = 0 if faults else (len(members) - 1) * settings.MOVE_COST(world.house_rules)
    return GroupCheck(ok=not faults, faults=faults, unplaced=unplaced, saves=saves)


@dataclass(frozen=True, kw_only=True)
class Itemised:
    unit: str
    modifiers: dict[str, int]
    total: int


def itemised(
    world: World, test: str, units: Sequence[Ref], countered: bool, flank: bool, how: Supposing
) -> list[Itemised]:
    if test not in _TESTS:
        raise unknown(say("test"), test, _TESTS, say("Choose charge, combat, fire or morale."))
    if len(units) != (1 if test == "morale" else 2):
        raise Refused(
            say("Name one unit for a morale test, and two for a charge, a combat or fire.")
        )
    if test == "morale" and (countered or flank):
        raise Refused(say("{--countered} and {--flank} do not bear on a morale test."))
    if test == "fire" and (countered or flank):
        raise Refused(say("{--countered} and {--flank} do not bear on fire."))
    if len({world.units.find(unit).id for unit in units}) < len(units):
        raise Refused(say("Name two different units."))
    ours, *others = (how.regiment(world, unit) for unit in units)
    found = [modifiers.of_morale(ours)]
    for theirs in others:
        charge = test == "charge"
        found = list(
            modifiers.of_fire(ours, theirs)
            if test == "fire"
            else modifiers.of_both(ours, theirs, charge=charge, countered=countered, flank=flank)
        )
    return [
        Itemised(unit=world.units.find(unit).name, modifiers=each, total=sum(each.values()))
        for unit, each in zip(units, found, strict=True)
    ]
