"""Who runs out of money when, if nobody acts. Only upkeep and the house book are played."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.events.base import Event
from ledger.events.books import PaymentMissed
from ledger.events.house import BookRolled, CoinsMoved, Effect, ValueChanged
from ledger.events.payday import WagesMissed
from ledger.questions.house.expectations import Expectations, Expected
from ledger.rules.clock import Advance, pass_time
from ledger.rules.command import Command
from ledger.rules.core import Core
from ledger.rules.references import Binding
from ledger.rules.rulebook import play
from ledger.rules.upkeep.outlook import shortfalls
from ledger.values import limits
from ledger.values.dice import AverageDice
from ledger.values.errors import Refused
from ledger.values.messages import command_line, say
from ledger.values.model import validated
from ledger.values.progress import Progress, reported
from projections.fold import folding
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class Desertion:
    date: str
    faction: str
    unit: str
    deserters: int
    men_left: int
    withheld: bool


@dataclass(frozen=True, kw_only=True)
class MissedPayment:
    date: str
    faction: str
    # The contract or the loan.
    name: str
    amount: int
    arrears: int


@dataclass(kw_only=True)
class Outlook:
    name: str
    treasury_now: int
    treasury: int = 0
    # The first payday that it cannot meet, and what it then lacks.
    runs_out: str | None = None
    short: int = 0
    deserters: int = 0
    # At the end: all that it owes, and the part of that which is overdue.
    debts: int = 0
    arrears: int = 0
    # What the house book's rules would do to it, and to what is its own.
    effects: list[Expected] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Forecast:
    date: str
    until: str
    factions: list[Outlook]
    desertions: list[Desertion]
    missed: list[MissedPayment] = field(default_factory=list)
    # The commands that it supposes were given first.
    supposed: list[str] = field(default_factory=list)
    # What the house book's rules would do, and those for which it assumed average dice.
    effects: list[Expected] = field(default_factory=list)
    assumed_dice: list[str] = field(default_factory=list)


def _suppose(world: World, command: Command, seed: str) -> str:
    try:
        command = command.bound(Binding(world, world.last_id))
        deque(play(world, command, seed), maxlen=0)
    except Refused as error:
        raise Refused(
            say("{command} would be refused: {error}", command_line(command.kind), error.cause),
            error.advice,
        ) from error
    return command.named(world).spelt()


def _note(world: World, event: Event, forecast: Forecast) -> None:
    if (
        isinstance(event, Effect | BookRolled)
        and event.dice()
        and event.source not in forecast.assumed_dice
    ):
        forecast.assumed_dice.append(event.source)
    if isinstance(event, WagesMissed):
        desertion = Desertion(
            date=world.date,
            faction=world.names[event.faction],
            unit=world.names[event.unit],
            deserters=event.deserters,
            men_left=event.men,
            withheld=event.withheld,
        )
        forecast.desertions.append(desertion)
    elif isinstance(event, PaymentMissed) and event.owed:
        missed = MissedPayment(
            date=world.date,
            faction=world.names[event.faction],
            name=event.name,
            amount=event.owed.total,
            arrears=event.arrears,
        )
        forecast.missed.append(missed)


def forecast_of(
    world: World, months: int, progress: Progress, supposing: Sequence[Command] = (), seed: str = ""
) -> Forecast:
    """The world is used up."""
    if len(supposing) > limits.COMMANDS_SUPPOSED:
        raise Refused(
            say("A forecast supposes at most {limit:,} commands.", limits.COMMANDS_SUPPOSED)
        )
    supposed = [_suppose(world, command, seed) for command in supposing]
    advance = validated(Advance, {"months": months}).bound(Binding(world, world.last_id))
    outlooks = {
        faction.name: Outlook(name=faction.name, treasury_now=faction.treasury)
        for faction in world.factions.values()
    }
    forecast = Forecast(
        date=world.date,
        until=world.calendar.text(advance.target(world)),
        factions=[*outlooks.values()],
        desertions=[],
        supposed=supposed,
    )
    expectations, by_faction = Expectations(), defaultdict[int | None, Expectations](Expectations)
    for _ in reported(range(months), say("Forecasting"), months, progress):
        month_start = world.calendar.next_month_start(world.day)
        for shortfall in shortfalls(world, month_start):
            outlook = outlooks[shortfall.faction]
            if outlook.runs_out is None:
                outlook.runs_out, outlook.short = shortfall.payday, shortfall.short
        for event in folding(world, pass_time(world, month_start, AverageDice(), [Core()])):
            _note(world, event, forecast)
            expectations.take(world, event)
            if isinstance(event, ValueChanged | CoinsMoved):
                by_faction[event.faction].take(world, event)
    forecast.effects.extend(expectations.rows())
    for desertion in forecast.desertions:
        outlooks[desertion.faction].deserters += desertion.deserters
    for faction in world.factions.values():
        outlooks[faction.name].treasury = faction.treasury
        outlooks[faction.name].effects.extend(by_faction[faction.id].rows())
    for obligation in map(world.obligation, world.dues):
        if obligation.payer is not None:
            outlooks[world.names[obligation.payer]].debts += obligation.outstanding
            outlooks[world.names[obligation.payer]].arrears += obligation.arrears
    return forecast
