"""What the generator's states, provinces and regiments become in a campaign."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from statistics import median
from typing import Annotated, Any, TypeVar

import shapely
from pydantic import Field

from ledger.files.azgaar.districts import District, districts_of
from ledger.files.azgaar.document import Burg, Feature, read_document, require_at_most
from ledger.files.azgaar.forces import Forces
from ledger.files.azgaar.names import Names
from ledger.files.azgaar.nearest import Nearest
from ledger.files.scenarios import Scenario
from ledger.rules.command import Command
from ledger.rules.fields import doc
from ledger.rules.game import Game
from ledger.rules.realm.maps import DrawMap
from ledger.rules.rulebook import Rulebook
from ledger.rules.surveys import ImportPart, Survey
from ledger.values import limits
from ledger.values.errors import unknown
from ledger.values.fixed import divide_up
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.names import printable
from ledger.values.progress import Progress
from ledger.values.wording import a_few
from projections.world import World

Fields = dict[str, Any]
M = TypeVar("M", bound=Model)

# By the number of the generator's biome. Any other is plains.
_TERRAINS = {1: "desert", 2: "desert", 3: "steppe", 10: "steppe", 11: "desert", 12: "marsh"}
_TERRAINS |= dict.fromkeys(range(5, 10), "forest")
_WILDS = {"desert": "Waste", "forest": "Woods", "hills": "Highlands"}
_HILLS, _MOUNTAINS = 50, 70
_TOWN = 5_000


class Assumptions(Model):
    """What the file does not say. Those that are None are worked out from it."""

    skill: Annotated[
        int, Field(ge=3, le=18), doc("Every unit's Skill, from 3 to 18. By default, 10.")
    ] = 10
    margin: Annotated[
        float,
        Field(ge=0, le=1_000),
        doc("Each realm takes in at least this many times its troops' upkeep. By default, 1.25."),
    ] = 1.25
    income: Annotated[
        int | None,
        Field(ge=0, le=10**9),
        doc("The coins that 1,000 people yield each payday. By default, enough for the margin."),
    ] = None
    treasury: Annotated[
        int,
        Field(ge=0, le=1_200),
        doc("How many paydays of income each realm begins with. By default, 3."),
    ] = 3


def assumable(games: Iterable[Game]) -> dict[str, str]:
    """All that `--set` may name, each with its help."""
    models: list[type[Model]] = [Assumptions, *_parts(games)]
    fields = (each for model in models for each in model.model_fields.items())
    return {name: field.description or "" for name, field in fields}


def _parts(games: Iterable[Game]) -> list[type[ImportPart]]:
    return [part for game in games if (part := game.import_part())]


def _assuming(model: type[M], values: Mapping[str, str]) -> M:
    return validated(model, {name: values[name] for name in model.model_fields if name in values})


class ImportedWar:
    """`assumed` says what was made up for it."""

    def __init__(self, path: Path, values: Mapping[str, str], world: World) -> None:
        games = Rulebook.of(world)
        for name in values.keys() - assumable(games):
            raise unknown(say("assumption"), name, assumable(games))
        self._given = given = _assuming(Assumptions, values)
        parts = [_assuming(part, values) for part in _parts(games)]
        self._document, self.text = read_document(path)
        self._pack, self._districts = self._document.pack, districts_of(self._document)
        home = {cell: nth for nth, each in enumerate(self._districts) for cell in each.cells}
        self._burgs = defaultdict[int, list[Burg]](list)
        for burg in self._pack.burgs:
            if isinstance(burg, Burg) and not burg.removed and burg.cell in home:
                self._burgs[home[burg.cell]].append(burg)
        named = (burg for own in self._burgs.values() for burg in own if burg.name)
        self._towns = Nearest(((burg.x, burg.y), burg.name) for burg in named)
        names = Names(each.name for each in world.factions.present())
        self._factions = {
            number: names.new(state.name.strip() or "State")
            for number, state in enumerate(self._pack.states)
            if number and not state.removed
        }
        names = Names(each.name for each in world.regions.present())
        self._regions = [
            names.new(self._name_of(nth, each), self._factions.get(each.state))
            for nth, each in enumerate(self._districts)
        ]
        stations = {cell: self._regions[nth] for cell, nth in home.items()}
        forces = Forces(self._document, self._factions, stations, given.skill, world)
        self._upkeep = forces.upkeep()

        rate = self._rate() if given.income is None else given.income
        regions = [self._region(nth, each, rate) for nth, each in enumerate(self._districts)]
        factions = [self._faction(number, regions) for number in self._factions]
        land = {"rules": {}, "faction": factions, "region": regions, "character": forces.commanders}
        survey = self._survey(forces)
        self.assumed = list(self._assumed(rate, factions))
        self.assumed += (line for part in parts for line in part.amend(land, survey, world))

        self.source = printable(path.name)
        self._land = Scenario(path, games, land)
        self._roster = forces.roster(self.source)
        self._armies = Scenario(path, games, {"army": forces.armies})

    def play(
        self,
        execute: Callable[[Command], object],
        world: Callable[[], World],
        progress: Progress,
    ) -> None:
        self._land.play(execute, world, progress)
        if self._roster:
            execute(self._roster)
        self._armies.play(execute, world, progress)
        execute(self._drawing())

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

    def _people(self, nth: int) -> int:
        rural = sum(self._pack.cells[cell].pop for cell in self._districts[nth].cells)
        urban = sum(map(self._townspeople, self._burgs[nth]))
        return round(rural * self._document.settings.people_per_point + urban)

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
        near, terrain = self._towns.to(first.p), self._terrain(district)
        kind = "Sea" if district.is_sea else _WILDS.get(terrain, terrain.capitalize())
        return f"{near} {kind}" if near else kind

    def _region(self, nth: int, district: District, rate: int) -> Fields:
        borders = [self._regions[other] for other in sorted(district.neighbours)]
        region: Fields = {"name": self._regions[nth], "border": borders}
        if district.is_sea:
            return region | {"sea": True}
        people, terrain = self._people(nth), self._terrain(district)
        region |= {"terrain": terrain, "mountain": terrain == "mountains"}
        region |= {"income": divide_up(people * rate, 1000)}
        if city := self._city(nth):
            doublings = math.log2(max(1, self._townspeople(city) / _TOWN))
            region["city"] = min(7, 1 + int(doublings))
            on_water = any(self._districts[other].is_sea for other in district.neighbours)
            region["port"] = on_water and any(burg.port for burg in self._burgs[nth])
        return region | ({"owner": owner} if (owner := self._factions.get(district.state)) else {})

    def _rate(self) -> int:
        """Coins a payday for 1,000 people: enough for the most burdened faction."""
        people, wages = Counter[str | None](), self._upkeep
        for nth, district in enumerate(self._districts):
            people[self._factions.get(district.state)] += self._people(nth)
        burdens = [wages[name] / people[name] for name in wages if people[name]]
        return math.ceil(1000 * self._given.margin * max(burdens, default=1))

    def _faction(self, number: int, regions: list[Fields]) -> Fields:
        name, state = self._factions[number], self._pack.states[number]
        revenue = sum(each.get("income", 0) for each in regions if each.get("owner") == name)
        # With no people to tax, it needs an income of its own.
        income = 0 if revenue else math.ceil(self._upkeep[name] * self._given.margin)
        return {
            "name": name,
            "income": income,
            "treasury": (revenue + income) * self._given.treasury,
            "colour": state.color if re.fullmatch("#[0-9a-fA-F]{6}", state.color) else None,
        }

    def _ties(self, *words: str) -> dict[str, list[str]]:
        return {
            name: [
                self._factions[other]
                for other, word in enumerate(self._pack.states[number].diplomacy)
                if other > number and word in words and other in self._factions
            ]
            for number, name in self._factions.items()
        }

    def _survey(self, forces: Forces) -> Survey:
        enemies, allies = self._ties("Enemy"), self._ties("Ally", "Vassal", "Suzerain")
        ties = sum(map(len, (*enemies.values(), *allies.values())))
        require_at_most(limits.TIES_OF_A_WORLD, ties, say("wars and alliances"))
        land = (nth for nth, each in enumerate(self._districts) if not each.is_sea)
        people = {self._regions[nth]: self._people(nth) for nth in land}
        return Survey(
            people=people,
            enemies=enemies,
            allies=allies,
            wage=forces.wage(),
            captains=forces.captains,
        )

    def _assumed(self, rate: int, factions: list[Fields]) -> Iterator[str]:
        given = self._given
        yield say(
            "skill={skill}: every unit's Skill. Guns are firearms, and crews count as men.",
            given.skill,
        )
        yield say("income={rate}: the coins that 1,000 people yield each payday.", rate)
        if given.income is None:
            yield say(
                "margin={margin:g}: each takes at least this many times its upkeep.", given.margin
            )
        if landless := [each["name"] for each in factions if each["income"]]:
            yield say(
                "an income of its own for each that has nobody to tax: {landless}.",
                a_few(landless, 20),
            )
        yield say(
            "treasury={treasury}: each begins with the income of so many paydays.", given.treasury
        )

    def _drawing(self) -> DrawMap:
        outlines = shapely.to_wkt([each.outline for each in self._districts], rounding_precision=1)
        width, height = self._document.size
        return DrawMap(
            width=width,
            height=height,
            outline=list(zip(self._regions, map(str, outlines), strict=True)),
        )
