"""The game clock: days pass, and each game has its say on them."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Annotated, Self

from ledger import rules
from ledger.events.base import Event
from ledger.events.campaign import ClockAdvanced
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import doc
from ledger.rules.fighting import still_open
from ledger.rules.game import Game
from ledger.rules.references import Binding
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep.outlook import shortfalls
from ledger.rules.upkeep.payday import Shortfall
from ledger.values import limits
from ledger.values.calendar import Date, Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.fixed import within
from ledger.values.messages import plural, say
from ledger.values.numbers import Count
from projections.world import World

Hook = Callable[[World, Day, Dice], Events]
_SPANS = ("days", "months", "years", "to")


class Advance(Command):
    """Let time pass: healing, wages, training and the yearly turn."""

    kind = "advance"
    one_of = (_SPANS,)
    usual = ()
    labels = {"to": "Or up to which day?"}

    days: Annotated[Count | None, doc("So many days.")] = None
    months: Annotated[Count | None, doc("So many months.")] = None
    years: Annotated[Count | None, doc("So many years.")] = None
    to: Annotated[str | None, doc("Up to this day.", "DATE")] = None
    stop_on_shortfall: Annotated[bool, doc("Stop the day before a payday that cannot be met.")] = (
        False
    )
    wait_for_orders: Annotated[bool, doc("Stop at a year's end until every order sheet is in.")] = (
        False
    )

    def target(self, world: World) -> Day:
        if fault := self.choice_fault(dict(self)):
            raise Refused(fault)
        calendar, today = world.calendar, world.day
        if self.to is not None:
            target = calendar.parse(self.to)
            months = calendar.month_index(target) - calendar.month_index(today)
        elif self.days is not None:
            target = today + self.days
            months = calendar.month_index(target) - calendar.month_index(today)
        else:
            target = None
            months = self.months or (self.years or 0) * len(calendar.months)
        if months > limits.YEARS_IN_ONE_ADVANCE * len(calendar.months):
            raise Refused(
                say("One advance can cover at most {limit} years.", limits.YEARS_IN_ONE_ADVANCE),
                say("Take several steps."),
            )
        if target is not None and target < today:
            raise Refused(
                say(
                    "{date} is in the past: today is {today}.",
                    *(calendar.text(target), world.date),
                ),
                say("{`rewind`} goes back."),
            )
        if target is not None:
            return target
        return (
            calendar.add_years(today, self.years)
            if self.years
            else calendar.add_months(today, months)
        )

    def size(self, world: World) -> int:
        calendar = world.calendar
        months = calendar.month_index(self.target(world)) - calendar.month_index(world.day)
        if not months:
            return 0
        effects = rules.house.playing.most_effects(world, months) if world.book else 0
        return months * (sum(1 for _ in world.active_units()) + len(world.dues)) + effects

    def bound(self, binding: Binding) -> Self:
        world = binding.world
        if (wages := self.size(world)) > limits.WAGES_IN_ONE_ADVANCE:
            raise Refused(
                say(
                    "That is {wages:,} payments of wages, contracts and loans, or effects, "
                    "and one advance can hold {limit:,}.",
                    *(wages, limits.WAGES_IN_ONE_ADVANCE),
                ),
                say("Take several steps."),
            )
        to = world.calendar.text(self.target(world))
        return type(self)(to=to, **self.model_dump(exclude=set(_SPANS)))

    def as_kept(self, world: World) -> Self:
        return type(self)(to=world.date)

    def cut_at(self, world: World, days: Sequence[Day]) -> list[Self]:
        """As several advances, which end on these days and then at its target, or sooner."""
        target = self.target(world)
        ends = (world.calendar.text(within(world.day, day, target)) for day in (*days, target))
        *early, last = (self.model_copy(update={"to": end}) for end in ends)
        return [*(each.telling(None) for each in early), last]

    def is_over(self, world: World) -> bool:
        """Whether the clock has reached its date already."""
        return world.calendar.parse(self.to or world.date) <= world.day

    def remarks(self, world: World) -> Remarks:
        warnings = {"warnings": late} if (late := _left_unanswered(world)) else {}
        if not (self.stop_on_shortfall or self.wait_for_orders):
            return warnings
        stopped, tomorrow = world.day < self.target(world), world.day + 1
        return warnings | {
            "stopped": stopped,
            "shortfalls": list(map(asdict, self._shortfalls(world, tomorrow))) if stopped else [],
            "waiting_for": self._awaited(world, tomorrow) if stopped else [],
        }

    def _shortfalls(self, world: World, month_start: Day) -> list[Shortfall]:
        return shortfalls(world, month_start) if self.stop_on_shortfall else []

    def _awaited(self, world: World, month_start: Day) -> list[str]:
        new_year = world.calendar.date(month_start).month == 1
        return awaited(world) if self.wait_for_orders and new_year else []

    def _stops_before(self, world: World, month_start: Day) -> bool:
        return bool(self._shortfalls(world, month_start) or self._awaited(world, month_start))

    def moves_the_clock(self, world: World) -> bool:
        tomorrow = world.day + 1
        is_held = world.calendar.date(tomorrow).day == 1 and self._stops_before(world, tomorrow)
        return tomorrow <= self.target(world) and not is_held

    def lead_up(self, world: Callable[[], World], play: Callable[[Command], object]) -> None:
        """Where factions write their own sheets, play all but the last stretch of a bound advance.

        They write on each year's last day, so that the size of a step makes no difference to them.
        """
        start = world()
        calendar, games, target = start.calendar, Rulebook.of(start), self.target(start)
        years = range(start.year + 1, calendar.date(target).year + 1)
        writing = [game for game in games if years and game.plays_factions(start)]
        for eve in (calendar.day(Date(year, 1, 1)) - 1 for year in years if writing):
            if self._awaited(world(), eve + 1):
                return
            play(self.telling(None).model_copy(update={"to": calendar.text(eve)}))
            if world().day < eve or not self.moves_the_clock(world()):
                return
            for game in writing:
                game.write_orders(world, play)

    def decide(self, world: World, dice: Dice) -> Events:
        return self.passing(world, dice, list(world.games))

    def passing(self, world: World, dice: Dice, games: Sequence[Game]) -> Events:
        """Its events, when these games have their say."""
        target = self.target(world)
        if world.open_battles and target > world.day:
            raise still_open(say("The clock waits"), world.battles[world.open_battles[0]])
        return pass_time(world, target, dice, games, partial(self._stops_before, world))


def _left_unanswered(world: World) -> list[str]:
    waiting = Rulebook.of(world).order_sheets.unanswered(world) if world.states else []
    if not (count := sum(each.turn < world.year for each in waiting)):
        return []
    return [
        plural(
            count,
            "A special action of a past turn has no answer. {`turn status`} shows it.",
            "{count:,} special actions of past turns have no answer. {`turn status`} lists them.",
            count,
        )
    ]


def first_unwritten_year(world: World) -> int | None:
    """From which year on factions that write their own sheets have yet to do so."""
    writing = [game for game in Rulebook.of(world) if game.plays_factions(world)]
    if not writing:
        return None
    return world.year + (not any(game.has_orders_to_write(world) for game in writing))


def awaited(world: World) -> list[str]:
    """The factions whose orders for this year are missing."""
    return [name for game in Rulebook.of(world) for name in game.missing_orders(world)]


def pass_time(
    world: World,
    until: Day,
    dice: Dice,
    games: Sequence[Game],
    stops_before: Callable[[Day], bool] = lambda month_start: False,
) -> Events:
    daily = [game.each_day for game in games]
    start = day = world.day
    while day < until:
        month_start = world.calendar.next_month_start(day)
        eve = min(month_start - 1, until)
        yield from _ordinary_days(world, range(day + 1, eve + 1), dice, daily)
        day = eve
        if day == until or stops_before(month_start):
            break
        day = month_start
        yield from _run(daily, world, day, dice)
        yield from _month_start(world, day, dice, games)
    if day > start:
        yield ClockAdvanced(day=day, days=day - start)


def consequences(world: World, day: Day, dice: Dice, games: Iterable[Game]) -> Events:
    return _run((game.after_change for game in games), world, day, dice)


def _ordinary_days(world: World, days: range, dice: Dice, daily: Sequence[Hook]) -> Events:
    for day in days:
        quiet = True
        for event in _run(daily, world, day, dice):
            quiet = False
            yield event
        if quiet:
            return


def _month_start(world: World, day: Day, dice: Dice, games: Sequence[Game]) -> Events:
    for game in games:
        yield from game.each_month(world, day, dice)
    yield from consequences(world, day, dice, games)
    if world.calendar.date(day).month == 1:
        yield from _run((game.each_year for game in games), world, day, dice)
        yield from consequences(world, day, dice, games)
        if (yield from _any_of(_run((game.after_turn for game in games), world, day, dice))):
            yield from consequences(world, day, dice, games)


def _any_of(events: Events) -> Generator[Event, None, bool]:
    """The events, and then whether there were any."""
    event = None
    for event in events:
        yield event
    return event is not None


def _run(hooks: Iterable[Hook], world: World, day: Day, dice: Dice) -> Events:
    for hook in hooks:
        yield from hook(world, day, dice)
