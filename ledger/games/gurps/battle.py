"""A hex battle from its set-up to its aftermath."""

from collections.abc import Callable, Mapping

from ledger.games.gurps import commander, settings
from ledger.games.gurps.actions import Act, begin_turn
from ledger.games.gurps.events import FieldLaidOut, Fighter, Figure
from ledger.games.gurps.field import Battlefield
from ledger.games.gurps.maps import laid_out
from ledger.games.gurps.profile import Missiles
from ledger.games.gurps.situation import situation
from ledger.plugin.battles import AtTheTable, BattleRules, Loss, RollKeys, Setup, conclude, units_on
from ledger.plugin.events import SIDES, Events, Side
from ledger.plugin.troops import formulas
from ledger.plugin.values import ONE, Dice, HouseRules
from ledger.plugin.world import Battle, Character, Unit, World

Commander = Callable[[Act], Events]


def _fighter(unit: Unit, side: Side, general: Character | None, rules: HouseRules) -> Fighter:
    skills = general.skills if general else {}
    return Fighter(
        side=side,
        men=unit.men,
        skill=unit.skill // ONE,
        strength=unit.strength // ONE,
        attack=formulas.attack(unit, rules) // ONE,
        defence=formulas.defence(unit) // ONE,
        resistance=unit.armour // ONE,
        movement=formulas.movement(unit) // ONE,
        mount=unit.mount,
        morale=unit.morale // ONE,
        general=general.id if general else None,
        leadership=skills.get("leadership", 10) - 10,
        inspires=skills.get("leadership", 0) >= settings.INSPIRING(rules),
        points=max(0, skills.get("strategy", 0) - 10),
        **Missiles.of(unit, rules).model_dump(),
    )


def _set_up(world: World, battle: Battle, setup: Setup) -> Events:
    sides = {side: units_on(world, battle, side) for side in SIDES}
    rows, places = laid_out(setup.map, sides)
    units = [(unit, side) for side in SIDES for unit in sides[side]]
    yield FieldLaidOut(
        day=world.day,
        battle=battle.id,
        rows=rows,
        fighters={
            unit.id: _fighter(unit, side, setup.generals.get(unit.id), world.house_rules)
            for unit, side in units
        },
        figures={
            unit.id: Figure(
                hex=places[unit.id], men=unit.men, unit_class=formulas.class_of(unit.men)
            )
            for unit, _ in units
        },
    )


def _stop(world: World, battle: Battle, dice: Dice, victors: Side | None) -> Events:
    losses = [
        Loss(world.units[unit], world.units[unit].men - figure.men, figure.standing == "routed")
        for unit, figure in Battlefield(world, battle).figures.items()
    ]
    return conclude(world, world.day, battle, losses, victors)


def play_on(field: Battlefield, commanders: Mapping[Side, Commander]) -> Events:
    """Until it is decided, or the turn of a side that has no commander here."""
    while len(standing := [side for side in SIDES if field.fighting(side)]) == len(SIDES):
        if (unit := field.next_to_act()) is not None:
            if not (lead := commanders.get(field.fighters[unit].side)):
                return
            yield from lead(Act.due(field, unit))
        elif field.is_last_turn():
            break
        elif len(commanders) == len(SIDES):
            yield from begin_turn(field)
        else:
            return
    if not standing and (balance := field.state.last_balance):
        # Both sides went down in one exchange, and the one that struck harder has the day.
        standing = [SIDES[balance < 0]]
    victors = standing[0] if len(standing) == 1 else None
    yield from _stop(field.world, field.battle, field.dice, victors)


def _fight(world: World, battle: Battle, dice: Dice) -> Events:
    field = Battlefield(world, battle, dice)
    for unit in (unit for side in battle.automatic for unit in field.fighting(side)):
        if not field.state.turn and field.fighters[unit].points and not field.figures[unit].bonuses:
            yield from commander.spend_points(field, unit)
    yield from play_on(field, dict.fromkeys(battle.automatic, commander.command))


HEX_BATTLE = BattleRules(
    name="gurps",
    fight=_fight,
    keys=RollKeys(
        [
            "N/first",
            "N/WHO/action/N",
            "N/WHO/N/(attack|defence|damage|counter|counter-damage|parry)",
        ]
    ),
    table=AtTheTable(set_up=_set_up, situation=situation, stop=_stop, takes_maps=True),
)
