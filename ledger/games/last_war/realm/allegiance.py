"""Who is on whose side, and the modifiers that the GM has given them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ledger.games.last_war import settings
from ledger.games.last_war.profile import LastWarProfile
from ledger.games.last_war.state import LastWar, sieges_in
from ledger.plugin.values import folded
from ledger.plugin.world import Army, Region, Unit, World


def master(world: World, army: Army) -> int:
    """The faction whose orders it takes."""
    return LastWar.of(world).posture(army.id).lent_to or army.faction


def armies_of(world: World, faction: int) -> list[Army]:
    return [army for army in world.armies.present() if master(world, army) == faction]


def at_war(world: World, one: int | None, other: int | None) -> bool:
    return other in LastWar.of(world).tied(one, "war")


def friends(world: World, one: int, other: int | None) -> bool:
    return one == other or other in LastWar.of(world).tied(one, "alliance")


def foes(world: World, one: int, other: int, region: Region) -> bool:
    """A siege that the GM laid makes enemies on the spot, with or without a war."""
    siege = sieges_in(world).get(region.id)
    besieging = siege is not None and {one, other} == {siege.faction, region.holder}
    return besieging or at_war(world, one, other)


def fight_together(world: World, one: int, other: int, against: int) -> bool:
    """Allies do. Others with the same enemy do only in a crusade against the undead."""
    race = folded(LastWar.of(world).state(against).race or "")
    crusade = race in settings.UNDEAD(world.house_rules)
    return one == other or (
        at_war(world, other, against) and (crusade or friends(world, one, other))
    )


def may_cross(world: World, faction: int, region: Region) -> bool:
    """Whether it can enter without offence: by right, by leave, or because the land is nobody's."""
    if region.owner is None or friends(world, faction, region.owner):
        return True
    return faction in LastWar.of(world).tied(region.owner, "passage")


def tech_of(world: World, faction: int, at_sea: bool) -> int:
    state = LastWar.of(world).state(faction)
    return (at_sea and state.naval_tech) or state.tech or settings.TECH(world.house_rules)


def summed(*all_values: Mapping[str, int]) -> Counter[str]:
    """Counter's own `+` would drop what is negative."""
    total: Counter[str] = Counter()
    for values in all_values:
        total.update(values)
    return total


def modifiers(
    world: World, things: Iterable[int | None], sector: str | None = None
) -> Counter[str]:
    given = LastWar.of(world).modifiers
    return summed(
        *(
            modifier.values
            for thing in things
            if thing in given
            for modifier in given[thing]
            if modifier.sector in (None, sector)
        )
    )


def racial_modifiers(world: World, faction: int, unit: Unit | None = None) -> Mapping[str, int]:
    """Those of the unit's own race, if it has one, or else of its state's."""
    rules = world.house_rules
    own = LastWarProfile.of(unit, rules).race if unit and settings.REGIMENT_RACE(rules) else ""
    race = folded(own or LastWar.of(world).state(faction).race or "")
    return settings.RACES(rules).get(race, {})
