"""The contract of a game: all that one gives Warledger. Every part is optional."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from ledger import rules
from ledger.events.base import Event, Source
from ledger.events.house import RealmChanged
from ledger.rules.command import Command, Events
from ledger.rules.reporting import Reporter
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.settings import Setting
from projections.projection import Projection
from projections.visibility import Viewer
from projections.world import Army, Region, Unit, World


class Game:
    """One rule book on top of the core. Name a subclass in the entry-point group warledger.games.

    A method is called only when its part is needed, so it may put off a slow import until then.
    """

    # As `--system` takes it, in lower case.
    name: ClassVar[str]
    # As a sentence names it. By default, its name with capitals.
    title: ClassVar[str] = ""
    # The help of each group of its commands, by their first word.
    groups: ClassVar[Mapping[str, str]] = {}
    # The order of a report's chapters: those before the news of each place, and those after it.
    opening_chapters: ClassVar[Sequence[str]] = ()
    chapters: ClassVar[Sequence[str]] = ()
    # By kind of thing, such as "factions": its columns that hold names of that kind, for `diff`.
    naming: ClassVar[Mapping[str, str]] = {}
    # The `mark` of those of its events that put a ring round their `region`'s city on the map.
    ring: ClassVar[str] = ""
    # The folder of its pages' templates, and of the `parts` that it adds to the core's pages.
    templates: ClassVar[Path | None] = None
    # The folder of its gettext catalogs, each named by its language: it.po.
    locales: ClassVar[Path | None] = None
    pages: ClassVar[Sequence[Page]] = ()
    # By a question's words: its page, where that does better than the one that is made for it.
    places: ClassVar[Mapping[str, str]] = {}

    def events(self) -> Iterable[type[Event]]:
        """Its events. Their names must differ from those of every other installed game."""
        return ()

    def projections(self) -> Iterable[Projection]:
        """What folds any events, its own or not, into its own state."""
        return ()

    def commands(self) -> Iterable[type[Command]]:
        """Its commands."""
        return ()

    def questions(self) -> Iterable[type[rules.question.Question[Any]]]:
        """What can be asked of it. Their first words are among its `groups`."""
        return ()

    def settings(self) -> Iterable[Setting[Any]]:
        """What a house rule can change of it."""
        return ()

    def profile(self) -> type[rules.profiles.Profile] | None:
        """The values that a unit has in it."""
        return None

    def views(self) -> Mapping[str, View]:
        """Its tables for SQL, `export` and `diff`, by name."""
        return {}

    def event_views(self) -> Mapping[str, rules.auditing.EventView]:
        """Its tables for SQL that are made from the log, by name."""
        return {}

    def auditor(self) -> rules.auditing.Auditor | None:
        """What counts the men whom it keeps outside units, and knows who fought its battles."""
        return None

    def battles(self) -> rules.fighting.BattleRules | None:
        """How it fights a battle."""
        return None

    def each_day(self, world: World, day: Day, dice: Dice) -> Events:
        """What a day brings. After a day with no events, the clock skips to the month's end."""
        yield from ()

    def each_month(self, world: World, day: Day, dice: Dice) -> Events:
        """What a month's first day brings, after the core's payday."""
        yield from ()

    def each_year(self, world: World, day: Day, dice: Dice) -> Events:
        """What New Year's Day brings, after its month's work."""
        yield from ()

    def after_turn(self, world: World, day: Day, dice: Dice) -> Events:
        """What New Year's Day brings last, when every game's `each_year` is over."""
        yield from ()

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        """What follows from the world as any command or any month's start has left it."""
        yield from ()

    def keeping(self) -> rules.outcomes.Keeping:
        """How a correction keeps its turns and orders as they were told."""
        return rules.outcomes.Keeping()

    def armies_without_rest(self, world: World) -> Iterable[int]:
        """The ids of the armies whose wounded do not recover today."""
        return ()

    def revenues(self, world: World) -> Iterable[tuple[int, Source]]:
        """What makes up the revenue that it gives each faction, with the faction's id."""
        return ()

    def statecraft(self) -> Statecraft | None:
        """How it keeps the values of a state that a house book can use. The first game's count."""
        return None

    def coming_rolls(self, world: World, until: Day) -> Iterable[ComingRoll]:
        """The rolls that it foresees up to a day, so that the GM can have a say in them."""
        return ()

    def has_hidden_rolls(self, world: World) -> bool:
        """Whether the year's end may make rolls that only playing it would show."""
        return False

    def order_sheets(self) -> rules.order_sheets.OrderSheets | None:
        """How it takes players' sheets. Of the games that do, the first one takes them all."""
        return None

    def missing_orders(self, world: World) -> Iterable[str]:
        """The factions that have not handed in their orders for this year."""
        return ()

    def has_orders(self, world: World) -> bool:
        """Whether anybody has handed in orders for this year."""
        return False

    def orders_in_default(self, world: World) -> Iterable[Command]:
        """What is given for those whose orders are still missing when the grace ends."""
        return ()

    def plays_factions(self, world: World) -> bool:
        """Whether any faction writes its own orders, so that an advance is cut at year's end."""
        return False

    def has_orders_to_write(self, world: World) -> bool:
        """Whether any of those factions has no orders for this year yet."""
        return False

    def write_orders(self, world: Callable[[], World], play: Callable[[Command], object]) -> None:
        """On a year's last day, `play` the orders of those factions. Each becomes an entry."""

    def blockades(self, world: World) -> Iterable[tuple[Army, Region]]:
        """Each fleet that closes a port, for the map."""
        return ()

    def sheets(self) -> Iterable[type]:
        """Its subclasses of `ArmySheet`, `RegionSheet` and `KnownRegion`, which add its fields."""
        return ()

    def describe(self, world: World, thing: Army | Region) -> Mapping[str, Any]:
        """The values of the fields that it adds to a sheet, or knows better than the core."""
        return {}

    def reporter(self, world: World, reader: Viewer) -> Reporter | None:
        """What tells its own part of a report, from a world as the report's span begins."""
        return None

    def import_part(self) -> type[rules.surveys.ImportPart] | None:
        """Its part in the import of a whole world, such as one from Azgaar's generator."""
        return None

    def scenario_sections(self) -> Mapping[str, tuple[str, type[Command]]]:
        """Its own sections of a scenario: the core's section that each follows, and its command."""
        return {}

    def scenario_steps(self, section: str, item: dict[str, Any]) -> Iterable[ScenarioStep]:
        """Take its own keys out of a scenario's faction or army, and give their commands."""
        return ()


@dataclass(frozen=True)
class Statecraft:
    """A faction's tech, stability, honour and standing, as a house book reads and changes them."""

    # Given the faction's id and the value's name.
    read: Callable[[World, int, str], int]
    # What records a change. The game's own projection folds it.
    event: type[RealmChanged]
    # Gives a faction, by its id, so many of a unit's men as prisoners from any game's battle.
    imprison: Callable[[World, Day, int, Unit, int], Events] = lambda *taken: iter(())


@dataclass(frozen=True)
class Page:
    """A page for the GM. Its template has `ask`, and in `asked` the address's parameters."""

    address: str
    template: str
    # Its label in the war room's menu, if it is there.
    tab: str | None = None
    # The template that answers a form which is sent to the address. It has `form`.
    answer: str | None = None
    # Where any other reader is sent, in place of a refusal. It may name parameters: "/a?b={c}".
    others_go_to: str | None = None


@dataclass(frozen=True)
class View:
    """A table of a game. `diff` matches its rows by their name, or else by their first column."""

    # With spaces between them.
    columns: str
    rows: Callable[[World], Iterable[Mapping[str, Any]]]
    # With a row for each faction, under its `id`, `why` can trace the columns.
    of_factions: bool = False
    # The columns that name the factions to whose `diff` a row is open, and those hidden even then.
    open_to: str = ""
    secret: str = ""


@dataclass(frozen=True)
class ComingRoll:
    """A roll that is foreseen."""

    key: str
    sides: int
    day: Day
    meaning: str


@dataclass(frozen=True)
class ScenarioStep:
    """A command that follows a scenario's item, with its fields as the file has them."""

    command: type[Command]
    fields: dict[str, Any]
    # Whether it waits for the section's last item, since it may name a later one.
    waits: bool = False
    # Of the steps that share this, only the first is taken.
    once: Hashable = None
