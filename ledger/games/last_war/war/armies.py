"""Reorganising armies by order, and the GM's direct commands on their plans, mages and loans."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Annotated, Self

from ledger.games.last_war import order_settings, settings
from ledger.games.last_war.battle.hosts import has_any_skill
from ledger.games.last_war.battle.plans import plan_from, require_men_for
from ledger.games.last_war.events.postures import ArmyDeployed, ArmyHandedOver, MageAssigned
from ledger.games.last_war.realm.allegiance import master
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.clashes import is_pinned, is_sheltered
from ledger.games.last_war.war.movement import barrier
from ledger.games.last_war.year import Year, repostured
from ledger.plugin.commands import ArmyRef, Binding, CharacterRef, Command, FactionRef, doc
from ledger.plugin.events import ArmyFormed, Events, UnitJoinedArmy, UnitLeftArmy
from ledger.plugin.troops import break_up, units_of
from ledger.plugin.values import Day, Dice, Refused, folded
from ledger.plugin.words import listed, say, template
from ledger.plugin.world import Army, Character, World


def require_present(character: Character) -> None:
    absences = {
        "wounded": template("{character} is wounded."),
        "captured": template("{character} is captured."),
        "dead": template("{character} is dead."),
    }
    if character.absence:
        raise Refused(say(absences[character.absence], character.name))


def require_mage(world: World, character: Character) -> None:
    skills = settings.MAGE_SKILLS(world.house_rules)
    if not has_any_skill(world, character.id, skills):
        raise Refused(
            say(
                "{character} is no Mage: that takes the skill {skills}.",
                *(character.name, listed(skills, "or")),
            )
        )
    require_present(character)


def assign_mage(world: World, day: Day, army: Army, mage: Character | None) -> Events:
    if mage:
        require_mage(world, mage)
        if mage.faction != army.faction:
            raise Refused(
                say("{mage} does not serve {faction}.", mage.name, world.names[army.faction])
            )
        for other in world.armies.present():
            if other is not army and LastWar.of(world).posture(other.id).mage == mage.id:
                yield repostured(world, day, MageAssigned, other, {"mage": None})
    yield repostured(world, day, MageAssigned, army, {"mage": mage and mage.id})


def free_name(wanted: str, faction: str, is_taken: Callable[[str], object]) -> str:
    names = (f"{wanted} ({faction}{f' {nth}' * (nth > 1)})" if nth else wanted for nth in count())
    return next(name for name in names if not is_taken(name))


def new_army(year: Year, faction: int, region: int, new_id: int, wanted: str) -> Events:
    """A check cannot say that another faction has the name, so a clash is settled here."""
    world = year.world
    shared = order_settings.SHARED_NAMES(world.house_rules) == "yes"
    taken = {
        folded(army.name)
        for army in world.armies.present()
        if not shared or faction in (army.faction, master(world, army))
    }
    name = free_name(wanted, world.names[faction], lambda name: folded(name) in taken)
    yield ArmyFormed(day=year.day, faction=faction, army=new_id, name=name, region=region)


def reorganise(
    year: Year, army: Army, target: int, units: Sequence[int] | None, new_name: str | None
) -> Events:
    """Move units, or with none named all of them, to another army here or to a new one."""
    world, day = year.world, year.day
    if is_pinned(year, army):
        raise Refused(say("{army} is locked in battle.", army.name))
    moving = [unit for unit in units_of(world, army) if units is None or unit.id in units]
    if not moving:
        raise Refused(say("{army} no longer has those units.", army.name))
    staying = [unit for unit in units_of(world, army) if unit not in moving]
    joined = [] if new_name else list(units_of(world, _partner(world, army, target)))
    for group in filter(None, (staying, [*joined, *moving])):
        if cause := barrier(world, group, world.regions[army.region]):
            raise Refused(say("The troops cannot be divided so: {cause}.", cause))
    if new_name:
        yield from new_army(year, army.faction, army.region, target, new_name)
    for unit in moving:
        yield UnitLeftArmy(day=day, faction=unit.faction, unit=unit.id, army=army.id)
        yield UnitJoinedArmy(day=day, faction=unit.faction, unit=unit.id, army=target)
    # Men do not march further by changing armies, nor because a few newcomers did.
    year.marched[target] = max(year.marched[target], year.marched[army.id])
    if army.id in year.forced and sum(u.men for u in moving) >= sum(u.men for u in joined):
        year.forced.add(target)
    if not staying:
        yield from break_up(world, day, army)


def _partner(world: World, army: Army, target: int) -> Army:
    other = world.armies.find(target)
    if other.region != army.region or is_sheltered(world, other) != is_sheltered(world, army):
        raise Refused(say("{other} is not with {army}.", other.name, army.name))
    if other.faction != army.faction or master(world, other) != army.faction:
        raise Refused(say("{other} is on loan, and lent units cannot change armies.", other.name))
    return other


class Deploy(Command):
    """Set an army's battle plan."""

    kind = "army deploy"
    positional = ("army", "plan")

    army: Annotated[ArmyRef, doc("The army.")]
    plan: Annotated[
        Sequence[tuple[str, str]],
        doc(
            "centre, left and right, each also with -reserve (a troop type) or -attacks "
            "(the enemy's sectors); and tactic, prisoners and notes.",
            "FIELD=VALUE",
        ),
    ] = []

    def bound(self, binding: Binding) -> Self:
        world = binding.world
        units = units_of(world, world.armies.find(self.army))
        require_men_for(self.plan, units, world.house_rules)
        return super().bound(binding)

    def decide(self, world: World, dice: Dice) -> Events:
        army, plan = world.armies.find(self.army), plan_from(self.plan, world.house_rules)
        yield repostured(world, world.day, ArmyDeployed, army, {"plan": plan})


class AssignMage(Command):
    """Give an army a Mage, or leave it without one."""

    kind = "army mage"
    positional = ("army",)

    army: Annotated[ArmyRef, doc("The army.")]
    mage: Annotated[CharacterRef | None, doc("Its Mage.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        mage = None if self.mage is None else world.characters.find(self.mage)
        return assign_mage(world, world.day, world.armies.find(self.army), mage)


class LendArmy(Command):
    """Put an army under another faction's orders, or give it back."""

    kind = "army lend"
    positional = ("army",)
    labels = {"to": "To whom?"}

    army: Annotated[ArmyRef, doc("The army.")]
    to: Annotated[FactionRef | None, doc("Who takes it. By default, its owner.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        army = world.armies.find(self.army)
        taker = army.faction if self.to is None else world.factions.find(self.to).id
        if taker != master(world, army):
            changes = {"lent_to": None if taker == army.faction else taker, "handed_over": False}
            yield repostured(world, world.day, ArmyHandedOver, army, changes)
