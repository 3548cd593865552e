"""An open Chronicle war, and what can be read off it: PA, PV, Indiscipline and whose turn it is."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from ledger.games.chronicle import settings
from ledger.games.chronicle.map_events import Company, Test, Troop
from ledger.games.chronicle.state import WarMap
from ledger.games.chronicle.wounds import are_lasting
from ledger.plugin.battles import Arena
from ledger.plugin.events import SIDES, Side, other_side
from ledger.plugin.values import Dice, folded, slug, unknown, within
from ledger.plugin.words import listed, say
from ledger.plugin.world import Battle, World

T = TypeVar("T")
_BY_KIND = {"soldiers": 0, "civilians": 3, "criminals": 6}
_HIGHEST_INDISCIPLINE = 21


def indiscipline(troops: Iterable[Troop], for_its_cause: bool) -> int:
    troops = list(troops)
    pairs = sum(alike // 2 for alike in Counter(folded(each.origin) for each in troops).values())
    own = sum(
        9 + _BY_KIND[each.kind] - 3 * each.training - 3 * each.ideological * for_its_cause
        for each in troops
    )
    return within(0, own - 3 * pairs, _HIGHEST_INDISCIPLINE)


def plain_words(value: object) -> object:
    """One of a few fixed words, in any case and with hyphens for spaces."""
    return slug(value).replace("-", " ").replace("_", " ") if isinstance(value, str) else value


def named(what: str, name: str, among: Mapping[str, T]) -> str:
    """The name as the map spells it."""
    for known in among:
        if folded(known) == folded(name):
            return known
    raise unknown(what, name, among, say("Choose {among}.", listed(among, "or")) if among else "")


class War(Arena[Troop]):
    def __init__(self, world: World, battle: Battle, dice: Dice | None = None) -> None:
        super().__init__(world, battle, dice)
        assert isinstance(battle.state, WarMap)
        self.state, self.figures = battle.state, battle.state.figures
        self.companies, self.heroes = self.state.companies, self.state.heroes

    def test(
        self,
        key: str,
        dice: int,
        difficulty: int,
        *,
        bonus: int = 0,
        penalty: int = 0,
        modifier: int = 0,
    ) -> Test:
        """Bonus dice are thrown but only the best count, and each penalty die drops the lowest."""
        roll = self.dice.pool(key, dice + min(bonus, dice), max(0, dice - penalty))
        return Test(roll=roll, modifier=modifier, difficulty=difficulty)

    def hindrance(self, character: int | None) -> dict[str, int]:
        """For a leader's test: a penalty die for each wound, and 1 off for each lesser hurt."""
        if character is None or not are_lasting(self.rules):
            return {}
        tolls = Counter(self.heroes[character].tolls)
        return {"penalty": tolls["wound"], "modifier": -tolls["fatigue"] - tolls["injury"]}

    def rank(self, character: int | None, ability: str) -> int:
        usual = settings.RANKS(self.rules).get(ability, 0)
        return usual if character is None else self.heroes[character].ranks.get(ability, usual)

    def _first_name(self, name: str) -> str:
        """A company that is named after its troop shares the mending of that name."""
        troops = self.companies[name].troops if name in self.companies else ()
        namesake = next((each for each in troops if self.world.names[each] == name), 0)
        return self.world.first_keys.get(namesake) or slug(name)

    def company_named(self, name: str) -> str:
        mended = (each for each in self.companies if self._first_name(each) == slug(name))
        return next(mended, None) or named(say("company"), name, self.companies)

    def turn_key(self, name: str, *matters: object) -> str:
        return self.key(self.state.turn, self._first_name(name), *matters)

    def company(self, name: str, **changes: Any) -> dict[str, Company]:
        return {name: self.companies[name].model_copy(update=changes)}

    def fighting(self, side: Side | None = None, area: str | None = None) -> list[str]:
        return [
            name
            for name, company in self.companies.items()
            if company.standing == "fighting"
            if side in (None, company.side) and area in (None, company.area)
        ]

    def troops(self, name: str) -> dict[int, Troop]:
        troops = ((unit, self.figures[unit]) for unit in self.companies[name].troops)
        return {unit: troop for unit, troop in troops if not (troop.destroyed or troop.merged_into)}

    def living(self, characters: Iterable[int | None]) -> list[int]:
        return [each for each in characters if each is not None and not self.heroes[each].dead]

    def heroes_of(self, name: str) -> list[int]:
        """Its own, and the commanders of allies in its area as far as it has room for them."""
        company = self.companies[name]
        heroes = self.living(company.heroes)
        room = self.rank(company.commander, "status") // 2
        room -= sum(not self.rank(hero, "player") for hero in heroes)
        allies = (each for each in self.fighting(company.side, company.area) if each != name)
        guests = self.living(self.companies[each].commander for each in allies)
        players = [each for each in guests if self.rank(each, "player")]
        return heroes + players + [each for each in guests if each not in players][: max(0, room)]

    def leaders_of(self, name: str) -> list[int]:
        return self.living((self.companies[name].commander, *self.companies[name].heroes))

    @cached_property
    def leaders(self) -> set[int | None]:
        """Every commander and hero of the war. Any other character is an ordinary one."""
        return {who for each in self.companies.values() for who in (each.commander, *each.heroes)}

    def commander_of(self, name: str) -> int | None:
        return next(iter(self.living([self.companies[name].commander])), None)

    def power(self, name: str, damage: int | None = None) -> int:
        """PA."""
        taken = self.damage_left(name) if damage is None else damage
        troops = sum(each.fighting + each.damage for each in self.troops(name).values())
        return max(0, troops + 2 * len(self.heroes_of(name)) - taken // 2)

    def hit_points(self, name: str, without: Container[int] = ()) -> int:
        """PV before any damage."""
        each = settings.HIT_POINTS(self.rules)
        troops = (troop for unit, troop in self.troops(name).items() if unit not in without)
        own = sum(each * troop.endurance + troop.armour for troop in troops)
        return own + 2 * len(self.heroes_of(name))

    def damage_left(self, name: str, without: Container[int] = ()) -> int:
        """Losing a troop or a hero lowers a company's PV, but never takes the last point."""
        return within(0, self.companies[name].damage, max(0, self.hit_points(name, without) - 1))

    def indiscipline(self, name: str) -> int:
        return indiscipline(self.troops(name).values(), self.companies[name].cause)

    def is_contested(self, area: str) -> bool:
        return all(self.fighting(side, area) for side in SIDES)

    def neighbour(self, name: str, step: int) -> str | None:
        """The area before or behind a company on its front."""
        company = self.companies[name]
        areas = self.state.fronts[company.front].areas
        at = areas.index(company.area) + step
        return areas[at] if 0 <= at < len(areas) else None

    def start_of(self, side: Side) -> str:
        return next(front.areas[0] for front in self.state.fronts.values() if front.side == side)

    def initiative(self, name: str) -> int:
        return self.state.fronts[self.companies[name].front].initiative

    def next_to_act(self) -> str | None:
        waiting = (name for name in self.fighting() if self.companies[name].to_act)
        return max(waiting, key=self.initiative, default=None)

    def clashes_due(self) -> list[str]:
        areas = (area for area in self.state.areas if area not in self.state.clashed)
        return list(filter(self.is_contested, areas))

    def takings_due(self) -> dict[str, Side]:
        """The areas in which one side stands alone, and which it does not hold yet."""
        present = {
            (self.companies[each].area, self.companies[each].side) for each in self.fighting()
        }
        return {
            area: other_side(holder)
            for area, holder in self.state.holders.items()
            if (area, other_side(holder)) in present and (area, holder) not in present
        }
