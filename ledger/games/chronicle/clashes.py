"""Quick clashes, what they cost, and the taking of areas."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from ledger.games.chronicle import settings
from ledger.games.chronicle.lasting_events import CampLooted
from ledger.games.chronicle.map_events import (
    AreaTaken,
    ClashEnded,
    ClashFought,
    Company,
    Hero,
    Troop,
)
from ledger.games.chronicle.war import War
from ledger.games.chronicle.wounds import with_one_more
from ledger.plugin.events import Events, Side, other_side
from ledger.plugin.values import Refused, shares
from ledger.plugin.words import say

Toll = Literal["fatigue", "injury", "wound"]
# The damage that a commander sends to each enemy company, by striker and target.
Shares = Mapping[tuple[str, str], int]


def has_impetus(war: War, name: str) -> bool:
    return war.companies[name].from_stealth or bool(war.heroes_of(name))


def exchange(
    war: War, area: str, shares: Shares
) -> tuple[list[tuple[str, str, int]], dict[str, int]]:
    """The blows of one turn, and each company's damage after them."""
    present = war.fighting(area=area)
    # Whoever advanced chooses first.
    present.sort(key=lambda name: war.companies[name].side != war.state.last_in.get(area))
    damage, blows = {name: war.damage_left(name) for name in present}, []
    hit_points = {name: war.hit_points(name) for name in present}

    def left(name: str) -> int:
        return hit_points[name] - damage[name]

    for impetus in (True, False):
        wave = (name for name in present if has_impetus(war, name) == impetus and left(name) > 0)
        for striker, power in [(name, war.power(name, damage[name])) for name in wave]:
            enemies = war.fighting(other_side(war.companies[striker].side), area)
            dealt = {enemy: shares.get((striker, enemy), 0) for enemy in enemies}
            if (rest := power - sum(dealt.values())) < 0:
                raise Refused(
                    say(
                        "{striker} has a PA of {power} to share out when it strikes.",
                        *(striker, power),
                    )
                )
            for enemy in sorted(enemies, key=left):
                share = min(rest, max(0, left(enemy) - dealt[enemy]))
                dealt[enemy], rest = dealt[enemy] + share, rest - share
            dealt[max(enemies, key=left)] += rest
            for enemy in (enemy for enemy in enemies if dealt[enemy]):
                damage[enemy] += dealt[enemy]
                blows.append((striker, enemy, dealt[enemy]))
    return blows, damage


def quick_clash(war: War, area: str, shares: Shares, tolls: Mapping[int, Toll]) -> Events:
    blows, damage = exchange(war, area, shares)
    companies: dict[str, Company] = {}
    figures: dict[int, Troop] = {}
    for name, taken in damage.items():
        fallen = taken >= war.hit_points(name)
        standing = "destroyed" if fallen else "fighting"
        companies |= war.company(
            name, damage=taken, standing=standing, clashing=True, from_stealth=False
        )
        for unit in war.troops(name) if fallen else ():
            figures |= war.changed(unit, destroyed=True)
    heroes = {who: war.heroes[who].model_copy(update={"accepts": t}) for who, t in tolls.items()}
    yield ClashFought(
        **war.stamp(area=area, blows=blows, companies=companies, figures=figures, heroes=heroes)
    )
    yield from settle(war, area)


def end_clashes(war: War, names: Iterable[str]) -> Events:
    companies: dict[str, Company] = {}
    figures: dict[int, Troop] = {}
    heroes: dict[int, Hero] = {}
    for name in (name for name in names if war.companies[name].clashing):
        for unit, troop in war.troops(name).items():
            bled, worn_out = (
                troop.bled + settings.WEAR_COSTS(war.rules),
                troop.wear + 1 >= troop.endurance,
            )
            figures |= war.changed(unit, wear=troop.wear + 1, bled=bled, destroyed=worn_out)
        for leader in war.leaders_of(name):
            hero = war.heroes[leader]
            heroes[leader] = with_one_more(hero, hero.accepts).model_copy(
                update={"accepts": "fatigue"}
            )
        survives = any(not figures[unit].destroyed for unit in war.troops(name))
        standing = war.companies[name].standing if survives else "destroyed"
        lost = [unit for unit, troop in figures.items() if troop.destroyed]
        damage = war.damage_left(name, lost) if survives else war.companies[name].damage
        companies |= war.company(name, clashing=False, standing=standing, damage=damage)
    if companies:
        yield ClashEnded(**war.stamp(companies=companies, figures=figures, heroes=heroes))


def settle(war: War, area: str) -> Events:
    """A clash ends for whoever has no enemy before him."""
    here = [name for name, company in war.companies.items() if company.area == area]
    engaged = war.fighting(area=area) if war.is_contested(area) else []
    yield from end_clashes(war, (name for name in here if name not in engaged))


def take_areas(war: War, takings: Mapping[str, Side]) -> Events:
    """It takes the whole turn. Mounted companies then trample on, with one more order."""
    for area, side in takings.items():
        takers, companies = war.fighting(side, area), dict[str, Company]()
        for name in (name for name in takers if not war.companies[name].trampled):
            if all(troop.mounted for troop in war.troops(name).values()):
                companies |= war.company(name, to_act=True, trampled=True)
        looters = [name for name in takers if not war.companies[name].sparing]
        sacked = side == "attackers" and area == war.start_of("defenders") and any(looters)
        yield AreaTaken(**war.stamp(area=area, side=side, sacked=sacked, companies=companies))
        if sacked:
            yield from _loot(war, area, looters)


def _loot(war: War, area: str, looters: Iterable[str]) -> Events:
    men: Counter[int] = Counter()
    for unit in (war.world.units[unit] for name in looters for unit in war.troops(name)):
        men[unit.faction] += unit.men
    for faction, coins in shares(settings.LOOT(war.rules), men).items():
        # A forecast's world has no treasuries.
        if coins and faction in war.world.factions:
            yield CampLooted(**war.stamp(faction=faction, amount=coins, area=area))
