"""What the generator's states, provinces and regiments become in a campaign."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from statistics import median
from typing import Annotated, Any

import shapely
from pydantic import Field

from ledger.files.azgaar.districts import District, districts_of
from ledger.files.azgaar.document import Burg, Feature, Regiment, Troops, read_document
from ledger.rules.realm.maps import DrawMap
from ledger.rules.upkeep import settings
from ledger.values.errors import unknown
from ledger.values.fixed import divide_up
from ledger.values.model import Model, validated
from ledger.values.names import folded, printable
from projections.world import World

Fields = dict[str, Any]

_TROOPS = {
    "melee": "light infantry", "ranged": "archers", "mounted": "cavalry", "naval": "ships",
    "armored": "heavy infantry", "machinery": "firearms", "magical": "firearms",
    "aviation": "cavalry",
}  # fmt: skip
# By the number of the generator's biome. Any other is plains.
_TERRAINS = {1: "desert", 2: "desert", 3: "steppe", 10: "steppe", 11: "desert", 12: "marsh"}
_TERRAINS |= dict.fromkeys(range(5, 10), "forest")
_WILDS = {"desert": "Waste", "forest": "Woods", "hills": "Highlands"}
_HILLS, _MOUNTAINS = 50, 70
_TOWN = 5_000
_LONGEST_NAME = 60


class Assumptions(Model):
    """What the file does not say. Those that are None are worked out from it."""

    skill: Annotated[int, Field(ge=3, le=18)] = 10
    margin: Annotated[float, Field(ge=0, le=1_000)] = 1.25
    income: Annotated[int | None, Field(ge=0, le=10**9)] = None
    treasury: Annotated[int, Field(ge=0, le=1_200)] = 3
    people: Annotated[int, Field(ge=1)] = 10_000
    garrison: Annotated[int | None, Field(ge=1, le=10**6)] = None


class _Names:
    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(folded, taken))

    def new(self, name: str, of: str | None = None) -> str:
        name = " ".join(printable(name).split())[:_LONGEST_NAME]
        numbered = (f"{name} {nth}" for nth in count(2))
        wishes = (
            each for some in ([name, *[f"{name} of {of}"] * bool(of)], numbered) for each in some
        )
        free = next(each for each in wishes if folded(each) not in self._taken)
        self._taken.add(folded(free))
        return free


class ImportedWar:
    """`sections` are those of a scenario, and `assumed` says what was made up for them."""

    def __init__(self, path: Path, values: Mapping[str, str], world: World) -> None:
        for name in values.keys() - Assumptions.model_fields.keys():
            raise unknown("assumption", name, Assumptions.model_fields)
        self._given, self._rules = validated(Assumptions, dict(values)), world.house_rules
        self._document, self.text = read_document(path)
        self._pack, self._districts = self._document.pack, districts_of(self._document)
        self._names = {
            kind.noun: _Names(each.name for each in kind.present()) for kind in world.registers()
        }
        self._home = {cell: nth for nth, each in enumerate(self._districts) for cell in each.cells}
        self._burgs = defaultdict[int, list[Burg]](list)
        for burg in self._pack.burgs:
            if isinstance(burg, Burg) and not burg.removed and burg.cell in self._home:
                self._burgs[self._home[burg.cell]].append(burg)
        self._factions = {
            number: self._names["faction"].new(state.name or "State")
            for number, state in enumerate(self._pack.states)
            if number and not state.removed
        }
        self._regions: list[str] = []
        for nth, district in enumerate(self._districts):
            owner = self._factions.get(district.state)
            self._regions.append(self._names["region"].new(self._name_of(nth, district), owner))
        self._units: list[Fields] = []
        armies = list(self._armies())
        rate = self._rate() if self._given.income is None else self._given.income
        regions = [self._region(nth, each, rate) for nth, each in enumerate(self._districts)]
        garrison = self._given.garrison or (None if world.regions else self._garrison(armies))
        self.sections: Fields = {
            "rules": {"garrison": garrison} if garrison else {},
            "faction": [self._faction(number, regions) for number in self._factions],
            "region": regions,
            "unit": self._units,
            "army": armies,
        }
        self.assumed = list(self._assumed(rate, garrison))

    @property
    def smallest_unit(self) -> int | None:
        return min((unit["men"] for unit in self._units), default=None)

    def _city(self, nth: int) -> Burg | None:
        """The province's seat, or else the largest burg."""
        seats, province = self._pack.burgs, self._districts[nth].province
        number = (province.burg if province else None) or 0
        seat = seats[number] if 0 < number < len(seats) else None
        own = self._burgs[nth]
        return max(own, key=lambda burg: (burg is seat, burg.population), default=None)

    def _townspeople(self, burg: Burg) -> float:
        settings = self._document.settings
        return burg.population * settings.people_per_point * settings.urbanization

    def _people(self, nth: int) -> float:
        rural = sum(self._pack.cells[cell].pop for cell in self._districts[nth].cells)
        urban = sum(map(self._townspeople, self._burgs[nth]))
        return rural * self._document.settings.people_per_point + urban

    def _terrain(self, district: District) -> str:
        cells = [self._pack.cells[cell] for cell in district.cells]
        if (height := median(cell.h for cell in cells)) >= _HILLS:
            return "mountains" if height >= _MOUNTAINS else "hills"
        return Counter(_TERRAINS.get(cell.biome, "plains") for cell in cells).most_common(1)[0][0]

    def _name_of(self, nth: int, district: District) -> str:
        """What has no name of its own is called after the nearest place that has."""
        if (named := district.province or self._city(nth)) and named.name.strip():
            return named.name
        first, features = self._pack.cells[district.cells[0]], self._pack.features
        feature = features[first.f] if 0 <= first.f < len(features) else None
        if isinstance(feature, Feature) and feature.type == "lake" and feature.name:
            return f"Lake {feature.name}"
        burgs = (burg for own in self._burgs.values() for burg in own if burg.name)
        near = min(burgs, key=lambda burg: math.dist((burg.x, burg.y), first.p), default=None)
        terrain = self._terrain(district)
        kind = "Sea" if district.is_sea else _WILDS.get(terrain, terrain.capitalize())
        return f"{near.name} {kind}" if near else kind

    def _region(self, nth: int, district: District, rate: int) -> Fields:
        borders = [self._regions[other] for other in sorted(district.neighbours)]
        region: Fields = {"name": self._regions[nth], "border": borders}
        if district.is_sea:
            return region | {"sea": True}
        people, terrain = self._people(nth), self._terrain(district)
        population = math.ceil(people / self._given.people)
        region |= {"terrain": terrain, "mountain": terrain == "mountains"}
        region |= {"population": population, "food": population}
        region |= {"income": math.ceil(people * rate / 1000)}
        if city := self._city(nth):
            doublings = math.log2(max(1, self._townspeople(city) / _TOWN))
            region["city"] = min(7, 1 + int(doublings))
            on_water = any(self._districts[other].is_sea for other in district.neighbours)
            region["port"] = on_water and any(burg.port for burg in self._burgs[nth])
        return region | ({"owner": owner} if (owner := self._factions.get(district.state)) else {})

    def _station(self, regiment: Regiment) -> str:
        cells, place = self._pack.cells, (regiment.x, regiment.y)
        at_base = place == (regiment.bx, regiment.by) or regiment.bx is None
        cell = regiment.cell
        if regiment.n or not (at_base and cell in self._home and cells[cell].is_land):
            fitting = [each for each in self._home if cells[each].is_land != regiment.n]
            cell = min(fitting or self._home, key=lambda each: math.dist(cells[each].p, place))
        return self._regions[self._home[cell]]

    def _raise(self, army: str, faction: str, regiment: Regiment) -> Iterator[str]:
        kinds = {each.name: each for each in self._document.settings.options.military}
        for word, number in regiment.u.items():
            troops = kinds.get(word) or Troops(name=word)
            men = round(number * troops.crew)
            parts = min(100, divide_up(men, settings.LARGEST_UNIT(self._rules)))
            for part in range(parts):
                type = _TROOPS.get(troops.type, "light infantry")
                name = self._names["unit"].new(f"{army} {'ships' if word == 'fleet' else word}")
                unit = {"name": name, "faction": faction, "type": type, "skill": self._given.skill}
                self._units.append(unit | {"men": men // parts + (part < men % parts)})
                yield name

    def _armies(self) -> Iterator[Fields]:
        forces = [
            (name, each)
            for n, name in self._factions.items()
            for each in self._pack.states[n].military
        ]
        uses = Counter(folded(regiment.name) for _, regiment in forces)
        for faction, regiment in forces:
            plain = regiment.name or "Regiment"
            name = self._names["army"].new(
                f"{plain} of {faction}" if uses[folded(regiment.name)] > 1 else plain
            )
            if units := list(self._raise(name, faction, regiment)):
                region = self._station(regiment)
                yield {"name": name, "faction": faction, "region": region, "unit": units}

    def _wages(self) -> Counter[str]:
        wages = Counter[str]()
        for unit in self._units:
            wages[unit["faction"]] += unit["men"] * unit["skill"] * settings.WAGE(self._rules)
        return wages

    def _rate(self) -> int:
        """Coins a payday for 1,000 people: enough for the most burdened faction."""
        people, wages = defaultdict[str | None, float](float), self._wages()
        for nth, district in enumerate(self._districts):
            people[self._factions.get(district.state)] += self._people(nth)
        burdens = [wages[name] / people[name] for name in wages if people[name]]
        return math.ceil(1000 * self._given.margin * max(burdens, default=1))

    def _garrison(self, armies: list[Fields]) -> int | None:
        """So that the usual army can take the usual town."""
        men = {unit["name"]: unit["men"] for unit in self._units}
        sizes = [sum(men[unit] for unit in army["unit"]) for army in armies]
        return max(50, int(round(median(sizes) / 4, -1))) if sizes else None

    def _faction(self, number: int, regions: list[Fields]) -> Fields:
        name, state = self._factions[number], self._pack.states[number]
        revenue = sum(each.get("income", 0) for each in regions if each.get("owner") == name)
        # With no people to tax, it needs an income of its own.
        income = 0 if revenue else math.ceil(self._wages()[name] * self._given.margin)

        def tied(*words: str) -> list[str]:
            later = ((n, word) for n, word in enumerate(state.diplomacy) if n > number)
            return [self._factions[n] for n, word in later if word in words and n in self._factions]

        return {
            "name": name,
            "income": income,
            "treasury": (revenue + income) * self._given.treasury,
            "colour": state.color if re.fullmatch("#[0-9a-fA-F]{6}", state.color) else None,
            "at_war_with": tied("Enemy"),
            "allies": tied("Ally", "Vassal", "Suzerain"),
        }

    def _assumed(self, rate: int, garrison: int | None) -> Iterator[str]:
        given = self._given
        yield f"skill={given.skill}: every unit's Skill. Guns are firearms, and crews count as men."
        yield f"income={rate}: the coins that 1,000 people yield each payday."
        if given.income is None:
            yield f"margin={given.margin:g}: each takes at least this many times its wages."
        yield f"treasury={given.treasury}: each begins with the income of so many paydays."
        yield f"people={given.people}: so many make a point of population, and feed themselves."
        if garrison:
            yield f"garrison={garrison}: the men for each level of a city, as a house rule."

    def drawing(self) -> DrawMap:
        outlines = shapely.to_wkt([each.outline for each in self._districts], rounding_precision=1)
        return DrawMap(
            width=self._document.info.width,
            height=self._document.info.height,
            outline=list(zip(self._regions, map(str, outlines), strict=True)),
        )
