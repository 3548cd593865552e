"""A Bataille Empire battle from its order of battle to its aftermath, by hand or automatically."""

from ledger.games.empire import modifiers, settings
from ledger.games.empire.combat import GamingTable, reform_cost
from ledger.games.empire.events import FORMATIONS, STATUSES, RegimentsArrayed
from ledger.games.empire.groups import too_many_divisions
from ledger.games.empire.profile import EmpireProfile
from ledger.plugin.battles import (
    AtTheTable,
    BattleRules,
    Loss,
    RollKeys,
    Setup,
    Situation,
    conclude,
    units_on,
)
from ledger.plugin.events import SIDE_NAMES, SIDES, Events, Side, other_side
from ledger.plugin.values import ONE, Dice, Refused
from ledger.plugin.words import capitalised, coded, joined, say
from ledger.plugin.world import Battle, World

_OPTIONS = (
    "empire charge UNIT TARGET",
    "empire combat UNIT TARGET",
    "empire fire UNIT TARGET",
    "empire morale UNIT",
    "empire result UNIT --losses N",
    "empire reform UNIT",
    "empire move UNIT UNIT...",
    "empire place UNIT --formation column",
)


def _set_up(world: World, battle: Battle, setup: Setup) -> Events:
    rules, figures = world.house_rules, {}
    for side in SIDES:
        sheets = {unit.id: EmpireProfile.of(unit, rules) for unit in units_on(world, battle, side)}
        if fault := too_many_divisions(list(sheets.values()), rules):
            raise Refused(
                say("{the_side} are over their limit.", capitalised(SIDE_NAMES[side])), fault
            )
        for unit, sheet in sheets.items():
            figures[unit] = sheet.regiment().model_copy(update={"side": side})
    yield RegimentsArrayed(day=world.day, battle=battle.id, figures=figures)


def _stop(world: World, battle: Battle, dice: Dice, victors: Side | None) -> Events:
    rules = world.house_rules
    regiments = [
        (world.units[unit], each) for unit, each in GamingTable(world, battle).figures.items()
    ]
    sheets = {unit.id: EmpireProfile.of(unit, rules) for unit, _ in regiments}
    losses = []
    for unit, regiment in regiments:
        points = regiment.losses - regiment.came_with // 2
        men = min(unit.men, unit.men * points * settings.MEN_LOST(rules) // ONE)
        losses.append(Loss(unit, men, routed=regiment.eliminated))
    yield from conclude(world, world.day, battle, losses, victors)
    cause = say("left by {battle}", battle.name)
    for unit, regiment in (each for each in regiments if each[0].roll):
        lasting = {"cohesion_lost": regiment.losses, "attrition": bool(regiment.attritions % 2)}
        yield from sheets[unit.id].changed(unit, world.day, cause, None, **lasting)


def _command(table: GamingTable, unit: int) -> Events:
    """It reforms if it must. Guns fire, at a column first; others charge where they do best."""
    ours = table.figures[unit]

    def edge(target: int) -> tuple[int, int]:
        theirs = table.figures[target]
        mine = modifiers.of_combat(ours, theirs, charging=True, frontal=True)
        his = modifiers.of_combat(theirs, ours, charging=not theirs.disordered, frontal=True)
        return sum(mine.values()) - sum(his.values()), theirs.losses - theirs.cohesion

    if ours.disordered:
        return table.reform(unit)
    enemies = table.standing(other_side(ours.side))
    if ours.has_guns:
        columns = [each for each in enemies if table.figures[each].formation == "column"]
        return table.fire(unit, max(columns or enemies, key=edge))
    theirs = table.figures[target := max(enemies, key=edge)]
    countered = theirs.arm == "cavalry" and not theirs.disordered
    return table.fight(unit, target, charge=True, countered=countered)


def _fight(world: World, battle: Battle, dice: Dice) -> Events:
    """An automatic side answers each action of the other with one of its own."""
    table = GamingTable(world, battle, dice)
    while len(standing := [side for side in SIDES if table.standing(side)]) == len(SIDES):
        if (side := other_side(table.state.last_side)) not in battle.automatic:
            return
        unit = min(table.standing(side), key=lambda each: table.figures[each].actions)
        if table.figures[unit].actions >= settings.ACTIONS(table.rules):
            break
        regiment = table.figures[unit]
        if regiment.disordered and not table.can_pay(unit, reform_cost(regiment)):
            yield from table.next_turn()
        yield from _command(table, unit)
    yield from _stop(world, battle, dice, standing[0] if len(standing) == 1 else None)


def _situation(world: World, battle: Battle) -> Situation:
    table = GamingTable(world, battle)
    counting = bool(settings.COMMAND_POINTS(table.rules))
    rows = [
        {
            "unit": world.names[unit],
            "side": coded("side", each.side),
            "division": each.division,
            "morale": joined([STATUSES[each.status], str(each.level)]),
            "formation": FORMATIONS[each.formation],
            "state": each.condition(),
        }
        | ({"command points": table.points_left(unit)} if counting else {})
        for unit, each in table.figures.items()
    ]
    options = (*_OPTIONS, *["empire turn"] * counting)
    return Situation(stage=say("Any unit may act"), tables={"units": rows}, options=options)


EMPIRE_BATTLE = BattleRules(
    name="empire",
    fight=_fight,
    keys=RollKeys(["WHO/N/(attack|defence|morale)"]),
    table=AtTheTable(set_up=_set_up, situation=_situation, stop=_stop),
)
