"""Who runs out of money when, if nobody does anything. Only upkeep is played, so no die is cast."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledger.events.payday import WagesMissed
from ledger.rules.clock import Advance, pass_time
from ledger.rules.core import Core
from ledger.rules.references import Binding
from ledger.rules.upkeep.outlook import shortfalls
from ledger.values.calendar import Day
from ledger.values.dice import Dice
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


@dataclass(kw_only=True)
class Outlook:
    name: str
    treasury_now: int
    treasury: int = 0
    # The first payday that it cannot meet, and what it then lacks.
    runs_out: str | None = None
    short: int = 0
    deserters: int = 0


@dataclass(frozen=True, kw_only=True)
class Forecast:
    date: str
    until: str
    factions: list[Outlook]
    desertions: list[Desertion]


def _desertions_until(world: World, day: Day) -> Iterator[Desertion]:
    for event in folding(world, pass_time(world, day, Dice("", {}), [Core()])):
        if isinstance(event, WagesMissed):
            yield Desertion(
                date=world.date,
                faction=world.names[event.faction],
                unit=world.names[event.unit],
                deserters=event.deserters,
                men_left=event.men,
                withheld=event.withheld,
            )


def forecast_of(world: World, months: int, progress: Progress) -> Forecast:
    """The world is used up."""
    advance = validated(Advance, {"months": months}).bound(Binding(world, world.last_id))
    today, until = world.date, world.calendar.text(advance.target(world))
    outlooks = {
        faction.name: Outlook(name=faction.name, treasury_now=faction.treasury)
        for faction in world.factions.values()
    }
    desertions: list[Desertion] = []
    for _ in reported(range(months), "Forecasting", months, progress):
        month_start = world.calendar.next_month_start(world.day)
        for shortfall in shortfalls(world, month_start):
            outlook = outlooks[shortfall.faction]
            if outlook.runs_out is None:
                outlook.runs_out, outlook.short = shortfall.payday, shortfall.short
        desertions += _desertions_until(world, month_start)
    for desertion in desertions:
        outlooks[desertion.faction].deserters += desertion.deserters
    for faction in world.factions.values():
        outlooks[faction.name].treasury = faction.treasury
    return Forecast(date=today, until=until, factions=[*outlooks.values()], desertions=desertions)
