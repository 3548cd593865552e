"""Drawing a side up for battle: who stands in which slot, and what they are worth there."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.games.last_war import settings
from ledger.games.last_war.battle.deployment import posted, with_even_front
from ledger.games.last_war.battle.plans import SLOTS, sector_of, slots_for
from ledger.games.last_war.events.postures import Plan
from ledger.games.last_war.realm.allegiance import (
    at_war,
    friends,
    modifiers,
    racial_modifiers,
    summed,
    tech_of,
)
from ledger.games.last_war.state import LastWar
from ledger.plugin.orders import TERRAINS
from ledger.plugin.troops import fit_men, formulas
from ledger.plugin.values import ONE, Fixed, HouseRules, divide, folded, times
from ledger.plugin.world import Army, Region, Unit, World

GARRISON = 0
"""Stands for a unit's id where the men are a city's own."""

_WALLED = ("superiority", "offence", "morale", "lethality")
_ORDINARY_SKILL, _ORDINARY_MORALE = 10 * ONE, 5 * ONE


@dataclass(frozen=True, kw_only=True)
class Force:
    """One side of a battle, as it stands in the world."""

    faction: int
    armies: Sequence[Army]
    units: Sequence[Unit]
    garrison: int = 0
    weary: bool = False
    # Whether it is storming the city, or holding it against a storm.
    storming: bool = False
    behind_walls: bool = False


@dataclass(frozen=True)
class BattleSite:
    region: Region | None
    at_sea: bool

    def is_friendly(self, world: World, faction: int) -> bool:
        return self.region is not None and friends(world, faction, self.region.owner)

    def is_hostile(self, world: World, faction: int) -> bool:
        return self.region is not None and at_war(world, faction, self.region.owner)

    @property
    def terrain(self) -> str:
        if self.region is None:
            return "plains"
        land = self.region.land
        return folded(land.terrain or ("mountains" if land.mountain else "plains"))


@dataclass(frozen=True)
class SlotTroops:
    """The men in one slot."""

    slot: str
    type: str
    members: dict[int, int]
    # What they strike and are felled as: each of them is `worth` men.
    men: int
    values: dict[str, Fixed]
    worth: int = 1
    # For a type of the house book, the one whose match-ups it has.
    like: str | None = None

    @property
    def heads(self) -> int:
        return self.men // self.worth


@dataclass(frozen=True, kw_only=True)
class Host:
    troops: Sequence[SlotTroops]
    men: int
    plan: Plan
    tactic: str
    tech: Fixed
    morale: int
    on_hostile_ground: bool
    holds_walls: bool = False
    # Whether most of it stands on the Defend order in the field.
    dug_in: bool = False

    @property
    def heads(self) -> int:
        return sum(each.heads for each in self.troops)


def is_ship(world: World, unit: Unit) -> bool:
    return formulas.like(unit.type, world.house_rules) == "ships"


def is_cavalry(unit: Unit, rules: HouseRules) -> bool:
    types = {folded(unit.type), formulas.like(unit.type, rules)}
    return not types.isdisjoint(settings.CAVALRY_TYPES(rules))


def wall_penalties(level: int, rules: HouseRules) -> dict[str, int]:
    """Each level adds a penalty to the next value in turn, and from the fifth makes it strong."""
    sizes = (settings.WALL_PENALTY(rules), settings.STRONG_WALL_PENALTY(rules))
    penalties = {_WALLED[step % 4]: sizes[step // 4] for step in range(min(level, 8))}
    return {name: -(size // 2 if name == "morale" else size) for name, size in penalties.items()}


def has_any_skill(world: World, character: int | None, skills: Sequence[str]) -> bool:
    levels = {} if character is None else world.characters[character].skills
    return any(levels.get(skill) for skill in skills)


def command_share(world: World, army: Army | None, at_sea: bool) -> Fixed:
    """How much of its tech an army uses: all under a fit commander, half or a quarter otherwise."""
    if army is None or army.commander is None:
        return ONE // 4
    wanted = settings.CAPTAIN_SKILLS if at_sea else settings.GENERAL_SKILLS
    return ONE if has_any_skill(world, army.commander, wanted(world.house_rules)) else ONE // 2


def leading_army(world: World, armies: Sequence[Army], at_sea: bool) -> Army | None:
    def precedence(army: Army) -> tuple[int, int]:
        return command_share(world, army, at_sea), fit_men(world, army)

    return max(armies, key=precedence, default=None)


class _Muster:
    def __init__(self, world: World, force: Force, ground: BattleSite) -> None:
        self.world, self.force, self.ground = world, force, ground
        self.rules, self.war = world.house_rules, LastWar.of(world)
        self.lead = leading_army(world, force.armies, ground.at_sea)
        self.plan = self.war.posture(self.lead.id).plan if self.lead else Plan()
        self.command = command_share(world, self.lead, ground.at_sea)
        # A garrison has its own officers. Leaderless, it would lose its walls to equal numbers.
        self.officers = settings.GARRISON_COMMAND(self.rules)
        tactics = settings.TACTICS(self.rules)
        self.tactic = self.plan.tactic or next(iter(tactics), "balanced")
        has_mage = any(self.war.posture(army.id).mage for army in force.armies)
        defences = modifiers(world, [ground.region.id] if ground.region else [])
        self.walls = self._wall_level() + defences["walls"] if force.storming else 0
        self.common = summed(
            tactics.get(self.tactic, {}),
            settings.MAGIC(self.rules) if has_mage else {},
            modifiers(world, [self.lead.commander] if self.lead else []),
            defences if force.behind_walls else {},
        )

    def _wall_level(self) -> int:
        land = self.ground.region and self.ground.region.land
        return land.city + land.mountain if land and land.city else 0

    def _ruled(self, unit: Unit, sector: str | None = None) -> Counter[str]:
        ruled = modifiers(self.world, [unit.id, unit.army, unit.faction], sector)
        return summed(self.common, ruled, racial_modifiers(self.world, unit.faction, unit))

    def fights(self, unit: Unit) -> bool:
        if (
            not formulas.can_fight(unit, self.rules)
            or is_ship(self.world, unit) != self.ground.at_sea
        ):
            return False
        stopped_by_walls = self.walls > 0 and is_cavalry(unit, self.rules)
        return not stopped_by_walls or self._ruled(unit)["gates"] > 0

    def _base(self, troops: str) -> Counter[str]:
        rules, like = self.rules, formulas.like(troops, self.rules)
        usual = settings.TROOPS.get(like, settings.TROOPS["light infantry"])(rules)
        terrain = TERRAINS(rules).get(self.ground.terrain, {}).get(like, 0)
        return summed(settings.OTHER_TROOPS(rules).get(troops, usual), {"superiority": terrain})

    def _tech_edge(self, faction: int, command: Fixed) -> Fixed:
        tech = tech_of(self.world, faction, self.ground.at_sea) * command
        return times(tech - settings.TECH(self.rules) * ONE, settings.TECH_WEIGHT(self.rules))

    def _of_garrison(self, faction: int) -> Counter[str]:
        ruled = summed(modifiers(self.world, [faction]), racial_modifiers(self.world, faction))
        whole = summed(self._base("garrison"), self.common, ruled)
        scaled = {name: value * ONE for name, value in whole.items()}
        return summed(scaled, {"superiority": self._tech_edge(faction, self.officers)})

    def _of_unit(self, unit: Unit, sector: str) -> Counter[str]:
        rules, ruled = self.rules, self._ruled(unit, sector)
        defending = unit.army is not None and self.war.posture(unit.army).defending
        at_home = self.ground.region is not None and self.ground.region.owner == unit.faction
        whole = summed(
            self._base(folded(unit.type)),
            settings.HOME_GROUND(rules).get(formulas.like(unit.type, rules), {}) if at_home else {},
            ruled,
            wall_penalties(self.walls - ruled["walls"], rules) if self.force.storming else {},
            settings.DEFENDING(rules) if defending else {},
            settings.DEFENDING_CITY(rules) if defending and self.force.behind_walls else {},
        )
        skill = times(unit.skill - _ORDINARY_SKILL, settings.SKILL_WEIGHT(rules))
        wear = times(ONE - unit.condition, settings.WEAR_WEIGHT(rules))
        kit = settings.KIT_WEIGHT(rules)
        own = {
            "superiority": skill + self._tech_edge(unit.faction, self.command),
            "offence": skill - wear,
            "defence": skill
            - wear
            + times(formulas.worn(unit.defence_modifier, unit.condition), kit),
            "lethality": times(formulas.worn(unit.weapon, unit.condition), kit),
            "survival": times(formulas.worn(unit.armour, unit.condition), kit),
            "morale": divide(unit.morale - _ORDINARY_MORALE, 2),
        }
        short = max(0, settings.RAW_SKILL(rules) * ONE - unit.skill)
        raw = {name: value * short for name, value in settings.RAW_TROOPS(rules).items()}
        return summed({name: value * ONE for name, value in whole.items()}, own, raw)

    def _troops(self, slot: str, troops: str, members: dict[int, int]) -> SlotTroops:
        totals: Counter[str] = Counter()
        for member, men in members.items():
            if member == GARRISON:
                values = self._of_garrison(self.force.faction)
            else:
                values = self._of_unit(self.world.units[member], sector_of(slot))
            totals.update({name: values[name] * men for name in settings.TROOP_VALUES})
        heads, worth = sum(members.values()), formulas.counts_as(troops, self.rules)
        means = {name: divide(total, heads) for name, total in totals.items()}
        like = formulas.like(troops, self.rules)
        return SlotTroops(slot, troops, members, heads * worth, means, worth, like)

    def host(self) -> Host:
        by_type: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for unit in filter(self.fights, self.force.units):
            by_type[folded(unit.type)][unit.id] = unit.men
        if self.force.garrison:
            by_type["garrison"][GARRISON] = self.force.garrison
        men_by_type = {kind: sum(men.values()) for kind, men in by_type.items()}
        evenly = settings.OPEN_SLOTS(self.rules) == "evenly"
        worths = {kind: formulas.counts_as(kind, self.rules) for kind in men_by_type}
        plan = with_even_front(self.plan, men_by_type, worths) if evenly else self.plan
        slots = slots_for(plan, men_by_type)
        if self.force.garrison and "garrison" not in slots.values():
            # A garrison always fights, so it takes the last slot even from a full plan.
            slots[SLOTS[-1]] = "garrison"
        troops = [
            self._troops(slot, slots[slot], members)
            for slot, members in posted(plan, slots, by_type).items()
            if members
        ]
        men = sum(each.men for each in troops)
        morale = divide(sum(each.values["morale"] * each.men for each in troops), men or 1)
        # Halves go up, not to the even number, so that a whole penalty always counts in full.
        whole_morale = (morale + ONE // 2) // ONE
        faction, command = self.lead.faction if self.lead else self.force.faction, self.command
        if 2 * self.force.garrison > men:
            faction, command = self.force.faction, self.officers
        dug_in = sum(
            fit_men(self.world, army)
            for army in self.force.armies
            if self.war.posture(army.id).defending == "field"
        )
        return Host(
            troops=troops,
            men=men,
            plan=self.plan,
            tactic=self.tactic,
            tech=tech_of(self.world, faction, self.ground.at_sea) * command,
            morale=whole_morale - self.force.weary * settings.WEARINESS(self.rules),
            on_hostile_ground=self.ground.is_hostile(self.world, self.force.faction),
            dug_in=2 * dug_in > men and not (self.force.behind_walls or self.force.storming),
            holds_walls=self.force.behind_walls and self._wall_level() > 0,
        )


def draw_up(world: World, force: Force, ground: BattleSite) -> Host:
    return _Muster(world, force, ground).host()
