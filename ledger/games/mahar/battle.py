"""A Mahar battle from its muster to its prisoners, and its automatic commander."""

from ledger.games.mahar import settings
from ledger.games.mahar.combat import MaharCombat
from ledger.games.mahar.events import STANDINGS, Band, BandsMustered
from ledger.games.mahar.profile import MaharProfile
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
from ledger.plugin.commands import quoted
from ledger.plugin.events import SIDES, Events, MenLost, Side, other_side
from ledger.plugin.troops import bodies
from ledger.plugin.values import Dice
from ledger.plugin.words import coded, say
from ledger.plugin.world import Battle, Unit, World


def _set_up(world: World, battle: Battle, setup: Setup) -> Events:
    figures = {
        unit.id: Band(
            side=side, men=unit.men, **MaharProfile.of(unit, world.house_rules).model_dump()
        )
        for side in SIDES
        for unit in units_on(world, battle, side)
    }
    yield BandsMustered(day=world.day, battle=battle.id, figures=figures)


def _surrender(world: World, battle: Battle, unit: Unit, band: Band, captor: int) -> Events:
    taken = unit.men + band.treated
    yield MenLost(
        day=world.day,
        faction=unit.faction,
        unit=unit.id,
        fate="captured",
        captor=captor,
        battle=battle.id,
        lost=unit.men,
        lost_wounded=band.treated,
        men=0,
        wounded=unit.wounded - band.treated,
    )
    yield from bodies.destroy_if_empty(unit, world.day)
    states = next(filter(None, (game.statecraft() for game in world.games)), None)
    # A forecast's world has no factions.
    if states and captor in world.factions:
        yield from states.imprison(world, world.day, captor, unit, taken)


def _stop(world: World, battle: Battle, dice: Dice, victors: Side | None) -> Events:
    combat = MaharCombat(world, battle)
    for each, band in list(combat.figures.items()):
        in_our_care = band.side in battle.automatic and band.standing != "surrendered"
        if band.dying and in_our_care and _has_healer(world, world.units[each].faction):
            yield from combat.treat(each)
    standing = [side for side in SIDES if combat.present(side)]
    victors = victors or (standing[0] if len(standing) == 1 else None)
    captors = {side: units_on(world, battle, other_side(side))[0].faction for side in SIDES}
    bands = [(world.units[unit], band) for unit, band in combat.figures.items()]
    losses = [Loss(unit, band.dying + band.treated, wounded=band.treated) for unit, band in bands]
    yield from conclude(world, world.day, battle, losses, victors)
    for unit, band in bands:
        if band.standing == "surrendered" and (unit.men or band.treated):
            yield from _surrender(world, battle, unit, band, captors[band.side])


def _command(combat: MaharCombat, unit: int) -> Events:
    """Everyone goes for the enemy who is nearest to surrender."""
    band, figures = combat.figures[unit], combat.figures
    targets = [
        each for each in combat.present(other_side(band.side)) if combat.can_harm(unit, each)
    ]
    if not targets:
        return combat.wait(unit)
    target = min(targets, key=lambda each: figures[each].morale - figures[each].damage)
    enemy = figures[target]
    by_fire = band.fire_damage - max(0, band.skill - enemy.skill)
    if (
        band.fire_attack
        and by_fire > 0
        and band.fire_damage > enemy.protection + enemy.fortification
    ):
        return combat.shoot(unit, [target])
    return combat.melee(unit, target)


def _has_healer(world: World, faction: int) -> bool:
    skills = settings.HEALERS(world.house_rules)
    staff = (each for each in world.characters.present() if each.faction == faction)
    return any(each.skills.get(skill) and not each.absence for each in staff for skill in skills)


def _fight(world: World, battle: Battle, dice: Dice) -> Events:
    combat = MaharCombat(world, battle, dice)
    while not combat.is_decided():
        if (unit := combat.next_to_act()) is None:
            if len(battle.automatic) < len(SIDES):
                return
            yield from combat.begin_turn()
        elif combat.figures[unit].standing == "fleeing":
            yield from combat.escape(unit)
        elif combat.figures[unit].side in battle.automatic:
            yield from _command(combat, unit)
        else:
            return
    # The players get their chance to treat the dying before the battle is closed.
    if all(band.side in battle.automatic for band in combat.figures.values() if band.dying):
        yield from _stop(world, battle, dice, None)


def _situation(world: World, battle: Battle) -> Situation:
    combat = MaharCombat(world, battle)
    unit = None if combat.is_decided() else combat.next_to_act()
    if unit is None:
        options = ["battle end" if combat.is_decided() else "mahar turn"]
    else:
        verbs = ["melee", *["shoot"] * bool(combat.figures[unit].fire_attack)]
        options = [f"mahar {verb} {quoted(world.names[unit])} TARGET" for verb in verbs]
        options += [f"mahar {verb} {quoted(world.names[unit])}" for verb in ("flee", "wait")]
    options += [
        f"mahar treat {quoted(world.names[u])}" for u, b in combat.figures.items() if b.dying
    ]
    rows = [
        {
            "unit": world.names[each],
            "side": coded("side", band.side),
            "men": band.men,
            "dying": band.dying,
            "skill": band.skill,
            "damage": f"{band.damage}/{band.morale}",
            "threshold": band.threshold,
            "protection": band.protection + band.fortification,
            "fire": f"{band.fire_attack}/{band.fire_damage}" if band.fire_attack else None,
            "initiative": band.initiative,
            "state": STANDINGS[
                "in melee"
                if band.standing == "fighting" and combat.is_caught(each)
                else band.standing
            ],
        }
        for each, band in combat.figures.items()
    ]
    stage = (
        say("Turn {turn}", combat.state.turn) if combat.state.turn else say("Before the first turn")
    )
    return Situation(
        stage=say("The fighting is over") if combat.is_decided() else stage,
        tables={"units": rows},
        to_act=None if unit is None else world.names[unit],
        options=options,
    )


MAHAR_BATTLE = BattleRules(
    name="mahar",
    fight=_fight,
    keys=RollKeys(["N/WHO/(initiative|attack|damage|defence|speed)", "N/WHO/WHO/attack"]),
    table=AtTheTable(set_up=_set_up, situation=_situation, stop=_stop),
)
