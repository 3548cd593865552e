"""The state that events fold into. Only projections change it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from ledger.events.base import Source
from ledger.events.battles import Side
from ledger.events.house import BookField, BookOrder, Figure, Noun
from ledger.events.profiles import Value
from ledger.events.realm import Land
from ledger.values.calendar import Calendar, Day, gregorian
from ledger.values.dice import Say
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import Fixed
from ledger.values.messages import listed, say
from ledger.values.names import folded
from projections.game_state import AnyState
from projections.games import Games
from projections.obligations import Contract, Loan
from projections.register import Register, T, Thing

# What the rules make by themselves takes its ids from here up. A correction may make more or fewer
# such things, and they must not meet the ids that later commands have kept.
FIRST_RULE_ID = 1_000_000_001


@dataclass(slots=True, kw_only=True)
class Faction(Thing):
    noun = "faction"

    income: int
    # What the map adds to its income.
    revenue: int = 0
    treasury: int = 0
    paid_first: tuple[int, ...] = ()
    payroll: bool = True
    # What made up its revenue at the last payday.
    sources: tuple[Source, ...] = ()
    colour: str | None = None

    @property
    def takings(self) -> int:
        return self.income + self.revenue


@dataclass(slots=True, kw_only=True)
class Character(Thing):
    noun = "character"

    faction: int
    skills: dict[str, int]
    # "wounded", "captured" or "dead", and since when.
    absence: str | None = None
    absent_since: Day | None = None
    captor: int | None = None


@dataclass(slots=True, kw_only=True)
class Training:
    trainers: tuple[int, ...]
    drilling: bool
    months_left: int | None
    since: Day
    carried: int
    teaches: str | None = None


@dataclass(slots=True, kw_only=True)
class Unit(Thing):
    noun = "unit"

    faction: int
    type: str
    mount: int
    former_names: tuple[str, ...] = ()
    army: int | None = None
    withheld: bool = False
    payroll: bool = True
    training: Training | None = None

    men: int = 0
    wounded: int = 0
    skill: Fixed = 0
    strength: Fixed = 0
    drill: Fixed = 0
    morale: Fixed = 0
    grievance: Fixed = 0
    weapon: Fixed = 0
    defence_modifier: Fixed = 0
    armour: Fixed = 0
    condition: Fixed = 0
    kit_price: int = 0
    # By game, the values of its profile that have been set. The rest follow from those above.
    sheets: dict[str, dict[str, Value]] = field(default_factory=dict)

    @property
    def roll(self) -> int:
        return self.men + self.wounded

    @property
    def state(self) -> str:
        return self.gone or ("active" if self.roll else "destroyed")


@dataclass(slots=True, kw_only=True)
class Region(Thing):
    noun = "region"

    land: Land
    owner: int | None
    # Who holds the city. The region stays its owner's until the countryside is taken too.
    holder: int | None
    # The day on which the city last fell, until it is guarded again.
    fell: Day | None = None
    borders: tuple[int, ...] = ()
    armies: list[int] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Army(Thing):
    noun = "army"

    faction: int
    region: int
    commander: int | None
    units: list[int] = field(default_factory=list)
    # The faction that has it on loan, and all that ever had, which so know its name.
    lent_to: int | None = None
    borrowers: tuple[int, ...] = ()
    former_names: tuple[str, ...] = ()


@dataclass(slots=True, kw_only=True)
class Battle(Thing):
    noun = "battle"

    day: Day
    factions: tuple[int, ...] = ()
    # None for a bare result.
    system: str | None = None
    # Its units, for as long as it is open.
    attackers: tuple[int, ...] = ()
    defenders: tuple[int, ...] = ()
    automatic: tuple[Side, ...] = ()
    # Where an open battle stands, in the terms of its game.
    state: AnyState | None = None
    # The keys of the dice that it has rolled, while a player may still type any.
    rolled: tuple[str, ...] = ()


class Sighting(NamedTuple):
    """Another faction's unit, as it was when last met."""

    day: Day
    name: str
    faction: int
    type: str
    men: int
    region: int | None


class UnruledBattle(NamedTuple):
    """A battle on which the house book has yet to have its say."""

    winner: int | None
    # The units of the side that won, where it had sides.
    victors: tuple[int, ...] | None
    # By unit.
    losses: dict[int, int]

    def was_won_by(self, unit: Unit) -> bool:
        return unit.id in self.victors if self.victors else unit.faction == self.winner


@dataclass(slots=True, kw_only=True)
class BookInForce:
    text: str
    fields: dict[Noun, dict[str, BookField]] = field(default_factory=dict)
    # The things that bore the names in it when it came in.
    named: dict[str, tuple[int, ...]]
    minds_battles: bool
    orders: dict[str, BookOrder] = field(default_factory=dict)
    fought: dict[int, UnruledBattle] = field(default_factory=dict)
    # In a forecast for one faction, that faction.
    reader: int | None = None


@dataclass(slots=True, kw_only=True)
class World:
    name: str = ""
    calendar: Calendar = field(default_factory=gregorian)
    day: Day = 0
    house_rules: dict[str, str] = field(default_factory=dict)
    book: BookInForce | None = None
    # The values of the book's fields, by thing.
    field_values: dict[int, dict[str, Figure]] = field(default_factory=dict)
    # What the keys of the dice that the GM has rolled by hand begin with.
    hand_keys: tuple[str, ...] = ()
    says: dict[str, Say] = field(default_factory=dict)
    # No two things share an id, whatever their kinds.
    names: dict[int, str] = field(default_factory=dict)
    # The keys that things have from names that were mended.
    first_keys: dict[int, str] = field(default_factory=dict)
    last_id: int = 0
    next_rule_id: int = FIRST_RULE_ID

    factions: Register[Faction] = field(default_factory=lambda: Register(Faction))
    characters: Register[Character] = field(default_factory=lambda: Register(Character))
    units: Register[Unit] = field(default_factory=lambda: Register(Unit))
    regions: Register[Region] = field(default_factory=lambda: Register(Region))
    armies: Register[Army] = field(default_factory=lambda: Register(Army))
    contracts: Register[Contract] = field(default_factory=lambda: Register(Contract))
    loans: Register[Loan] = field(default_factory=lambda: Register(Loan))
    # The contracts and loans that are in force, in the order made.
    dues: list[int] = field(default_factory=list)
    battles: Register[Battle] = field(default_factory=lambda: Register(Battle))
    open_battles: list[int] = field(default_factory=list)
    # By the faction that has met them, and then by unit.
    sightings: dict[int, dict[int, Sighting]] = field(default_factory=dict)
    # What the games keep, by the name of each state's class. `GameState.of` finds one.
    states: dict[str, AnyState] = field(default_factory=dict)
    games: Games[Any] = field(default_factory=Games, compare=False, repr=False)

    @property
    def date(self) -> str:
        return self.calendar.text(self.day)

    @property
    def year(self) -> int:
        return self.calendar.date(self.day).year

    def active_units(self) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if unit.men or unit.wounded)

    def is_on_payroll(self, unit: Unit) -> bool:
        return unit.payroll and self.factions[unit.faction].payroll

    def obligation(self, id: int) -> Contract | Loan:
        return self.contracts.get(id) or self.loans[id]

    def things(self, noun: str) -> Register[Any]:
        """The units, the factions, the regions, the armies or the characters."""
        register: Register[Any] = getattr(self, "armies" if noun == "army" else f"{noun}s")
        return register

    def fields_of(self, noun: Any) -> dict[str, BookField]:
        """Those that the house book gives to a kind of thing."""
        return self.book.fields.get(noun, {}) if self.book else {}

    def registers(self) -> list[Register[Any]]:
        """Every kind of thing with a name, the games' own included."""
        keepers: list[Any] = [self, *self.states.values()]
        values = (getattr(keeper, each.name) for keeper in keepers for each in fields(keeper))
        return [value for value in values if isinstance(value, Register)]

    def thing_named(self, name: str) -> Thing:
        """Of whatever kind. One that is present comes before one that is gone."""
        things: list[Thing] = [each for kind in self.registers() for each in kind.values()]
        alike = [thing for thing in things if folded(thing.name) == folded(name)]
        latest = {each.noun: each for each in [each for each in alike if not each.gone] or alike}
        if len(latest) > 1:
            ids = listed(
                (say("{id} for the {noun}", each.id, noun) for noun, each in latest.items()), "or"
            )
            raise Refused(
                say('Several things are named "{name}".', name), say("Give an id: {ids}.", ids)
            )
        if not latest:
            raise unknown(say("thing named"), name, (thing.name for thing in things))
        return latest.popitem()[1]

    def rename(self, register: Register[Any], thing: Unit | Army, name: str) -> None:
        thing.former_names += (thing.name,)
        register.rename(thing, name)
        # A new mapping, so that whoever holds the old one still tells its events by the old name.
        self.names = self.names | {thing.id: name}

    def counterpart(self, id: int, other: "World") -> int | None:
        """Our id for what the rules made in another world. They number things as they come."""
        for theirs in (each for each in other.registers() if id in each):
            ours = (
                it for each in self.registers() if each.noun == theirs.noun for it in each.values()
            )
            return next((thing.id for thing in ours if thing.key == theirs[id].key), None)
        return None

    def enrol(self, register: Register[T], thing: T) -> None:
        thing.key = thing.key or self.first_keys.get(thing.id, "")
        register.add(thing)
        self.names[thing.id] = thing.name
        if thing.id < FIRST_RULE_ID:
            self.last_id = max(self.last_id, thing.id)
        else:
            self.next_rule_id = thing.id + 1
