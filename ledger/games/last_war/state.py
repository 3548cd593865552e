"""What Last War adds to the world. Whatever is absent from it is ordinary."""

from dataclasses import dataclass, field

from ledger.games.last_war.events.conquests import Scars
from ledger.games.last_war.events.orders import HeldLine, Modifier, Order, Verdict
from ledger.games.last_war.events.postures import Posture
from ledger.games.last_war.events.specials import Answer
from ledger.games.last_war.events.states import State, Tie
from ledger.plugin.world import Army, GameState, Region, Register, Thing, World

_STATE, _SCARS, _POSTURE = State(), Scars(), Posture()


@dataclass(slots=True, kw_only=True)
class Route(Thing):
    noun = "sea route"

    faction: int
    ports: tuple[int, ...]
    seas: tuple[int, ...]
    profit: int


@dataclass(slots=True, kw_only=True)
class Siege:
    faction: int
    armies: list[int] = field(default_factory=list)
    # The armies that are there by order, and stay only while it is renewed.
    ordered: list[int] = field(default_factory=list)
    rolls: int = 0


@dataclass(slots=True, kw_only=True)
class Depopulation:
    """What war and levies have taken from a region, and may grow back."""

    population: int = 0
    income: int = 0
    # The population that they left.
    left: int = 0


@dataclass(slots=True, kw_only=True)
class SheetNotes:
    """What the GM's desk has of a sheet besides its orders."""

    written: str | None = None
    remarks: tuple[str, ...] = ()
    # Whether it stands in for one that never came.
    in_default: bool = False
    by_itself: bool = False
    # By the place of their orders.
    answers: dict[int, Answer] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class OpenSpecial:
    """A special action whose turn was resolved with no answer to it."""

    faction: int
    turn: int
    number: int
    text: str


@dataclass(slots=True, kw_only=True)
class OpenOffer:
    """One that a realm left open for this turn, until its next sheet is in."""

    maker: int
    turn: int
    order: Order


@dataclass(slots=True, kw_only=True)
class LastWar(GameState):
    sheets: dict[int, tuple[Order, ...]] = field(default_factory=dict)
    held: dict[int, tuple[HeldLine, ...]] = field(default_factory=dict)
    # By who ordered it and by army, the stops that a march of the last turn left for later.
    onward: dict[int, dict[int, tuple[int, ...]]] = field(default_factory=dict)
    notes: dict[int, SheetNotes] = field(default_factory=dict)
    open_specials: list[OpenSpecial] = field(default_factory=list)
    open_offers: list[OpenOffer] = field(default_factory=list)
    # By faction, this turn's answers that have lapsed, and the turns for which it sent no sheet.
    lapsed: dict[int, list[Answer]] = field(default_factory=dict)
    missed: dict[int, int] = field(default_factory=dict)
    # Whether a sheet has ever been handed in.
    takes_sheets: bool = False
    resolving: bool = False
    # By region, the men whom it has given beyond whole points of population.
    levied: dict[int, int] = field(default_factory=dict)
    depopulated: dict[int, Depopulation] = field(default_factory=dict)
    states: dict[int, State] = field(default_factory=dict)
    # For each faction and kind of tie, the factions that it has it with.
    ties: dict[int, dict[Tie, list[int]]] = field(default_factory=dict)
    # For each faction, the day on which it last made peace with each other.
    peaces: dict[int, dict[int, int]] = field(default_factory=dict)
    # The same for the day on which they last went to war.
    outbreaks: dict[int, dict[int, int]] = field(default_factory=dict)
    revenues: dict[int, dict[str, int]] = field(default_factory=dict)
    scarred: dict[int, Scars] = field(default_factory=dict)
    postures: dict[int, Posture] = field(default_factory=dict)
    sieges: dict[int, Siege] = field(default_factory=dict)
    routes: Register[Route] = field(default_factory=lambda: Register(Route))
    modifiers: dict[int, list[Modifier]] = field(default_factory=dict)
    verdicts: dict[int, Verdict] = field(default_factory=dict)

    def state(self, faction: int) -> State:
        return self.states.get(faction, _STATE)

    def scars(self, region: int) -> Scars:
        return self.scarred.get(region, _SCARS)

    def posture(self, army: int) -> Posture:
        return self.postures.get(army, _POSTURE)

    def tied(self, faction: int | None, tie: Tie) -> list[int]:
        return [] if faction is None else self.ties.get(faction, {}).get(tie, [])

    def besiegers(self) -> set[int]:
        return {army for siege in self.sieges.values() for army in siege.armies}


def _yet_to_write(world: World) -> list[int]:
    """A faction with no land and no men has nothing to order."""
    war = LastWar.of(world)
    landed = {each for region in world.regions.present() for each in (region.owner, region.holder)}
    in_play = landed | {unit.faction for unit in world.active_units() if unit.men or unit.wounded}
    factions = (each.id for each in world.factions.present())
    return [each for each in factions if each in in_play and each not in war.sheets]


def without_a_sheet(world: World) -> list[int]:
    """Those who are waited for."""
    return [each for each in _yet_to_write(world) if not LastWar.of(world).state(each).npc]


def own_writers(world: World) -> list[int]:
    """Those who will write their own sheets, unless one comes."""
    return [each for each in _yet_to_write(world) if LastWar.of(world).state(each).temper != "none"]


def absentees(world: World) -> list[int]:
    """The players who have sent no sheet, whether or not they hold or have a stand-in."""
    war = LastWar.of(world)
    holding = (each for each, notes in war.notes.items() if notes.in_default or notes.by_itself)
    return [*without_a_sheet(world), *(each for each in holding if not war.state(each).npc)]


def sieges_in(world: World) -> dict[int, Siege]:
    """By region."""
    return LastWar.of(world).sieges


def stops_ahead(world: World, army: Army) -> list[Region]:
    """What is left of a march that was too long for the last turn. Its goal is no new master's."""
    stops = LastWar.of(world).onward.get(army.lent_to or army.faction, {}).get(army.id, ())
    passed = stops.index(army.region) + 1 if army.region in stops else 0
    return [world.regions[each] for each in stops[passed:]]


def is_besieging(world: World, army: Army) -> bool:
    siege = sieges_in(world).get(army.region)
    return siege is not None and army.id in siege.armies
