"""The names that a formula may use: what each reads, who may see it, and how far it can change."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Any, Literal, TypeAlias, get_args

from ledger.events.house import BookField, Figure, Noun, SeenBy
from ledger.rules.game import Statecraft
from ledger.rules.upkeep import formulas
from ledger.rules.upkeep.formulas import LOWEST_ATTRIBUTE
from ledger.values import limits
from ledger.values.fixed import ONE, Fixed
from projections.world import Army, Faction, Region, Unit, World

NOUNS: tuple[Noun, ...] = get_args(Noun)
# A link's kind is the noun that it leads to.
Kind: TypeAlias = Literal["number", "truth", "text"] | Noun
Exact: TypeAlias = int | Fraction
Reader: TypeAlias = Callable[[World, Any], Any]
USUAL_SKILLS = ("leadership", "strategy", "weapon", "running", "riding")


@dataclass(frozen=True, slots=True)
class Bounds:
    """What an effect may make of a value."""

    least: Exact = 0
    most: Exact = limits.COUNT
    whole: bool = True


@dataclass(frozen=True, slots=True)
class Term:
    kind: Kind
    read: Reader
    seen_by: SeenBy = "owner"
    # None for what follows from other values, and so can only be read.
    bounds: Bounds | None = None
    # For a link: whether it leads to what has the same owner, and whether to several things.
    stays_home: bool = True
    several: bool = False
    is_the_books: bool = False


Terms: TypeAlias = Mapping[str, Term]
# None stands for the campaign as a whole, which is what a rule with no `for` is about.
Vocabulary: TypeAlias = Mapping[Noun | None, Terms]


def exact(value: Fixed) -> Exact:
    return Fraction(value, ONE) if value % ONE else value // ONE


def as_figure(value: Any) -> Figure:
    """As events keep it."""
    if type(value) is int:
        return value * ONE
    return value if isinstance(value, bool | str) else round(value * ONE)


def _whole(attribute: str, most: int | None = None, seen_by: SeenBy = "owner") -> Term:
    get = attrgetter(attribute)
    bounds = None if most is None else Bounds(0, most)
    return Term("number", lambda world, thing: get(thing) or 0, seen_by, bounds)


def _fraction(attribute: str, least: int, most: int = limits.LEVEL) -> Term:
    get = attrgetter(attribute)
    return Term("number", lambda world, it: exact(get(it)), bounds=Bounds(least, most, whole=False))


def _number(read: Reader) -> Term:
    return Term("number", read)


def _truth(attribute: str, seen_by: SeenBy = "owner", *, settable: bool = False) -> Term:
    get = attrgetter(attribute)
    return Term("truth", lambda world, it: bool(get(it)), seen_by, Bounds() if settable else None)


def _text(attribute: str, seen_by: SeenBy = "owner") -> Term:
    get = attrgetter(attribute)
    return Term("text", lambda world, thing: get(thing) or "", seen_by)


def _link(attribute: str, to: Noun, seen_by: SeenBy = "owner", *, stays_home: bool = True) -> Term:
    get = attrgetter(attribute)
    return Term(to, lambda world, it: world.things(to).get(get(it)), seen_by, stays_home=stays_home)


def living(world: World, noun: Noun) -> list[Any]:
    """From the oldest."""
    return [thing for thing in world.things(noun).values() if is_living(thing)]


def is_living(thing: Any) -> bool:
    if isinstance(thing, Unit):
        return bool(thing.men or thing.wounded)
    return not thing.gone and getattr(thing, "absence", None) != "dead"


def owner_of(thing: Any) -> int | None:
    if isinstance(thing, Faction):
        return thing.id
    owner: int | None = thing.owner if isinstance(thing, Region) else thing.faction
    return owner


def _owned(noun: Noun) -> Term:
    def read(world: World, faction: Faction) -> list[Any]:
        things = world.things(noun).values()
        return [each for each in things if owner_of(each) == faction.id and is_living(each)]

    return Term(noun, read, several=True)


def _every(noun: Noun) -> Term:
    return Term(noun, lambda world, _: living(world, noun), "gm", stays_home=False, several=True)


def _units_in(world: World, army: Army) -> list[Unit]:
    # A forecast for one faction leaves the others' units out of its world.
    return [world.units[each] for each in army.units if each in world.units]


def _armies_in(world: World, region: Region) -> list[Army]:
    return [world.armies[each] for each in region.armies]


def _units_at(world: World, region: Region) -> list[Unit]:
    return [unit for army in _armies_in(world, region) for unit in _units_in(world, army)]


def _region_of(world: World, unit: Unit) -> Region | None:
    return None if unit.army is None else world.regions[world.armies[unit.army].region]


def _men_of(units: Reader, count: str = "men") -> Term:
    return _number(lambda world, it: sum(getattr(unit, count) for unit in units(world, it)))


def skill(name: str) -> Term:
    return Term("number", lambda world, it: it.skills.get(name, 0), bounds=Bounds(0, limits.LEVEL))


def statecraft(world: World) -> Statecraft:
    found: Statecraft = next(filter(None, (game.statecraft() for game in world.games)))
    return found


def _of_the_state(name: str, least: int = -limits.LEVEL) -> Term:
    def read(world: World, faction: Faction) -> int:
        return statecraft(world).read(world, faction.id, name)

    return Term("number", read, bounds=Bounds(least, limits.LEVEL))


# A game keeps these. A book that has a field of such a name means its own.
OF_THE_STATE = {
    "tech": _of_the_state("tech", 1),
    **{name: _of_the_state(name) for name in ("stability", "honour", "standing")},
}
_BUILT_IN: Vocabulary = {
    None: {
        "units": _every("unit"),
        "factions": _every("faction"),
        "regions": _every("region"),
        "armies": _every("army"),
        "characters": _every("character"),
    },
    "unit": {
        "name": _text("name"),
        "type": _text("type"),
        "men": _whole("men", limits.COUNT),
        "wounded": _whole("wounded", limits.COUNT),
        "morale": _fraction(
            "morale", formulas.LOWEST_MORALE // ONE, formulas.HIGHEST_MORALE // ONE
        ),
        "skill": _fraction("skill", LOWEST_ATTRIBUTE),
        "strength": _fraction("strength", LOWEST_ATTRIBUTE),
        "drill": _fraction("drill", -limits.LEVEL),
        "weapon": _fraction("weapon", -limits.LEVEL),
        "defence_modifier": _fraction("defence_modifier", -limits.LEVEL),
        "armour": _fraction("armour", 0),
        "condition": _fraction("condition", 0, 1),
        "kit_price": _whole("kit_price", limits.COUNT),
        "mount": _whole("mount"),
        "attack": _number(lambda world, unit: exact(formulas.attack(unit, world.house_rules))),
        "defence": _number(lambda world, unit: exact(formulas.defence(unit))),
        "resistance": _number(lambda world, unit: exact(unit.armour)),
        "movement": _number(lambda world, unit: exact(formulas.movement(unit))),
        "speed": _number(lambda world, unit: formulas.speed(unit)),
        "upkeep": _number(
            lambda world, unit: formulas.bill(unit, world.house_rules) * world.is_on_payroll(unit)
        ),
        "training": _truth("training"),
        "withheld": _truth("withheld"),
        "faction": _link("faction", "faction"),
        "owner": _link("faction", "faction"),
        "army": _link("army", "army"),
        "region": Term("region", _region_of, stays_home=False),
    },
    "faction": {
        "name": _text("name", "everyone"),
        "treasury": _whole("treasury", limits.TREASURY),
        "income": _whole("income", limits.COINS),
        **OF_THE_STATE,
        "revenue": _whole("revenue"),
        "men": _men_of(_owned("unit").read),
        "units": _owned("unit"),
        "regions": _owned("region"),
        "armies": _owned("army"),
        "characters": _owned("character"),
    },
    "region": {
        "name": _text("name", "everyone"),
        "city": _whole("land.city", 7, "everyone"),
        "sea": _truth("land.sea", "everyone"),
        "terrain": _text("land.terrain"),
        "race": _text("land.race"),
        "mountain": _truth("land.mountain"),
        "port": _truth("land.port"),
        "granary": _truth("land.granary", settable=True),
        "barracks": _whole("land.barracks", 100),
        "food": _whole("land.food", limits.COUNT),
        "population": _whole("land.population", limits.COUNT),
        "income": _whole("land.income", limits.COINS),
        # An occupier's garrison is the occupier's secret.
        "garrison": Term("truth", lambda world, it: it.fell is None, "gm", Bounds()),
        "owner": _link("owner", "faction", "everyone"),
        "faction": _link("owner", "faction", "everyone"),
        "holder": _link("holder", "faction", "everyone", stays_home=False),
        "armies": Term("army", _armies_in, "gm", stays_home=False, several=True),
        "units": Term("unit", _units_at, "gm", stays_home=False, several=True),
    },
    "army": {
        "name": _text("name"),
        "men": _men_of(_units_in),
        "wounded": _men_of(_units_in, "wounded"),
        "faction": _link("faction", "faction"),
        "owner": _link("faction", "faction"),
        "commander": _link("commander", "character"),
        "region": _link("region", "region", stays_home=False),
        "units": Term("unit", _units_in, several=True),
    },
    "character": {
        "name": _text("name"),
        "state": Term("text", lambda world, character: character.absence or "fit"),
        "faction": _link("faction", "faction"),
        "owner": _link("faction", "faction"),
        **{name: skill(name) for name in USUAL_SKILLS},
    },
}


def is_built_in(noun: Noun, name: str) -> bool:
    return name in _BUILT_IN[noun] and name not in OF_THE_STATE


def kind_of(figure: Figure) -> Kind:
    return "truth" if isinstance(figure, bool) else "text" if isinstance(figure, str) else "number"


def term_of(field: BookField) -> Term:
    name, start, kind, unset = field.name, field.start, kind_of(field.start), dict[str, Figure]()

    def read(world: World, thing: Any) -> Any:
        value: Any = world.field_values.get(thing.id, unset).get(name, start)
        return exact(value) if kind == "number" else value

    least = -limits.BOOK_NUMBER if field.least is None else exact(field.least)
    most = limits.BOOK_NUMBER if field.most is None else exact(field.most)
    return Term(kind, read, field.seen_by, Bounds(least, most, field.whole), is_the_books=True)


def vocabulary_of(fields: Iterable[BookField]) -> Vocabulary:
    vocabulary = {noun: dict(terms) for noun, terms in _BUILT_IN.items()}
    for field in fields:
        vocabulary[field.noun][field.name] = term_of(field)
    return vocabulary


def term_named(world: World, thing: Any, name: str) -> Term | None:
    """Of a value that an event has changed."""
    if field := world.fields_of(thing.noun).get(name):
        return term_of(field)
    if name.startswith("skills."):
        return skill(name.removeprefix("skills."))
    return _BUILT_IN[thing.noun].get(name)
