"""The map file: areas, fronts and companies, in TOML. Whatever it leaves out has a default."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ValidationError, model_validator

from ledger.games.chronicle import settings
from ledger.games.chronicle.map_events import Area, Company, Front, Hero, Troop, WarMapLaidOut
from ledger.games.chronicle.profile import ChronicleProfile, as_hero, trained_to
from ledger.games.chronicle.war import named, plain_words
from ledger.plugin.battles import Setup, units_on
from ledger.plugin.events import SIDES, Side, other_side
from ledger.plugin.values import Model, Name, Rank, Refused, complaints, folded
from ledger.plugin.words import counted, listed, say
from ledger.plugin.world import Battle, Character, World

Condition = Literal["ships", "water", "bad weather", "hard terrain", "climbing"]
_Loosely = BeforeValidator(plain_words)
_OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str | dict) else value)
_Names = Annotated[list[Name], _OneOrMore]


class _Table(Model):
    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = {folded(key): value for key, value in given.items()}
        if len(fields) < len(given):
            raise ValueError(say("has a field twice, in two spellings"))
        for key in (key for key in fields if key not in cls.model_fields):
            raise ValueError(
                say('has no field "{key}", only {model_fields}', key, listed(cls.model_fields))
            )
        return fields


class _Area(_Table):
    name: Name
    start: Annotated[Side | None, _Loosely] = None
    difficulty: Rank = 0
    conditions: Annotated[list[Annotated[Condition, _Loosely]], _OneOrMore] = []
    terrain: Name | None = None
    fortification: Name | None = None


class _Front(_Table):
    name: Name
    side: Annotated[Side, _Loosely]
    # Between the two start areas, from its own.
    areas: _Names = []
    stance: Annotated[Literal["attack", "defend"] | None, _Loosely] = None


class _Company(_Table):
    name: Name
    troops: _Names
    commander: Name | None = None
    heroes: _Names = []
    front: Name | None = None
    cause: bool = False


class _Map(_Table):
    area: Annotated[list[_Area], _OneOrMore] = []
    front: Annotated[list[_Front], _OneOrMore] = []
    company: Annotated[list[_Company], _OneOrMore] = []


def _read(text: str | None) -> _Map:
    try:
        found = _Map.model_validate(tomllib.loads(text or ""))
    except ValidationError as error:
        raise Refused(say("The map cannot be used: {complaints}.", complaints(error))) from error
    except (ValueError, RecursionError) as error:
        raise Refused(say("The map is not valid TOML: {error}.", error)) from error
    if text is not None and not (found.area or found.front or found.company):
        raise Refused(say("The map has no [[area]], [[front]] or [[company]]."))
    _require_once(say("the area"), [each.name for each in found.area])
    _require_once(say("the company"), [each.name for each in found.company])
    _require_once(say("a start for the"), [each.start for each in found.area if each.start])
    return found


def _require_once(what: str, names: Sequence[str]) -> None:
    counts = Counter(map(folded, names))
    for name in (name for name in names if counts[folded(name)] > 1):
        raise Refused(say("The map gives {what} {name} twice.", what, name))


def _ground(given: _Map) -> tuple[dict[str, Area], dict[str, Front], dict[Side, str]]:
    starts = {side: f"The {side}' camp" for side in SIDES}
    starts |= {area.start: area.name for area in given.area if area.start}
    between = [area.name for area in given.area if not area.start] or ["The field"]
    areas = dict.fromkeys((starts["attackers"], *between, starts["defenders"]), Area())
    areas |= {area.name: Area(**area.model_dump(exclude={"name", "start"})) for area in given.area}
    usual = [
        _Front(name=side.title(), side=side, areas=between[:: -1 if nth else 1])
        for nth, side in enumerate(SIDES)
        if all(front.side != side for front in given.front)
    ]
    fronts = {}
    _require_once(say("the front"), [front.name for front in (*given.front, *usual)])
    for front in (*given.front, *usual):
        own, theirs = starts[front.side], starts[other_side(front.side)]
        way = [named(say("area"), area, areas) for area in front.areas]
        _require_once(say("{front} the area", front.name), way)
        if own in way[1:] or theirs in way[:-1]:
            raise Refused(
                say(
                    "List the areas of {front} from {own} towards {theirs}.",
                    *(front.name, own, theirs),
                )
            )
        chain = (own, *(area for area in way if area not in (own, theirs)), theirs)
        attacking = front.stance == "attack" if front.stance else front.side == "attackers"
        fronts[front.name] = Front(side=front.side, areas=chain, attacking=attacking)
    return areas, fronts, starts


class _Muster:
    def __init__(self, world: World, battle: Battle, fronts: Mapping[str, Front]) -> None:
        self.world, self.fronts = world, fronts
        self.sides = {unit.id: side for side in SIDES for unit in units_on(world, battle, side)}
        self.unposted = dict(self.sides)
        self.companies: dict[str, Company] = {}
        self.heroes: dict[int, Hero] = {}

    def _enlist(self, character: Character, side: Side) -> int:
        if character.id in self.heroes:
            raise Refused(say("{character} can be with only one company.", character.name))
        self.heroes[character.id] = as_hero(character, side, self.world.house_rules)
        return character.id

    def _require_following(self, name: str, commander: int | None, heroes: Sequence[int]) -> None:
        usual = settings.RANKS(self.world.house_rules)["status"]
        status = self.heroes[commander].ranks.get("status", usual) if commander else usual
        if sum(not self.heroes[hero].ranks.get("player") for hero in heroes) > status // 2:
            raise Refused(
                say(
                    "Besides players, a company has a hero for every 2 ranks of its commander's "
                    "Status, so {name} can have {heroes}.",
                    name,
                    counted(status // 2, "hero", "heroes"),
                )
            )

    def add(self, given: _Company) -> None:
        units = [self.world.units.in_a_file(troop) for troop in given.troops]
        sides = {self.unposted.pop(unit.id, None) for unit in units}
        if len(sides) != 1 or not (side := sides.pop()):
            raise Refused(
                say("{given} needs troops of one side of this battle, each given once.", given.name)
            )
        own = {name: front for name, front in self.fronts.items() if front.side == side}
        front = named(say("front of the {side} named", side), given.front or next(iter(own)), own)
        find = self.world.characters.in_a_file
        commander = self._enlist(find(given.commander), side) if given.commander else None
        heroes = tuple(self._enlist(find(hero), side) for hero in given.heroes)
        self._require_following(given.name, commander, heroes)
        if folded(given.name) in map(folded, self.companies):
            raise Refused(say("Two companies are named {given}.", given.name))
        self.companies[given.name] = Company(
            side=side,
            troops=tuple(unit.id for unit in units),
            commander=commander,
            heroes=heroes,
            cause=given.cause,
            front=front,
            area=own[front].areas[0],
        )

    def troop(self, unit: int) -> Troop:
        sheet = ChronicleProfile.of(self.world.units[unit], self.world.house_rules)
        if max(sheet.wear, sheet.integrity) >= sheet.endurance:
            name = self.world.names[unit]
            raise Refused(
                say("{name} has as much Wear or Integrity as Endurance.", name),
                say("See {`unit sheet`}."),
            )
        figures = sheet.model_dump(include=set(Troop.model_fields))
        return trained_to(Troop(side=self.sides[unit], **figures), sheet.training)


def laid_out(world: World, battle: Battle, setup: Setup) -> WarMapLaidOut:
    given = _read(setup.map)
    areas, fronts, starts = _ground(given)
    muster = _Muster(world, battle, fronts)
    posted = (name for each in given.company for name in (each.commander, *each.heroes) if name)
    busy = {world.characters.in_a_file(name).id for name in posted}
    free = {u: g.name for u, g in setup.generals.items() if g.id not in busy and not g.absence}
    for company in given.company:
        generals = (free.get(world.units.in_a_file(troop).id) for troop in company.troops)
        commander = company.commander or next(filter(None, generals), None)
        muster.add(company.model_copy(update={"commander": commander}))
    for unit in list(muster.unposted):
        name = world.names[unit]
        muster.add(_Company(name=name, troops=[name], commander=free.get(unit)))
    return WarMapLaidOut(
        day=world.day,
        battle=battle.id,
        areas=areas,
        fronts=fronts,
        holders={area: SIDES[area != starts["attackers"]] for area in areas},
        companies=muster.companies,
        figures={unit: muster.troop(unit) for unit in muster.sides},
        heroes=muster.heroes,
    )
