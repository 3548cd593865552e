"""The contract of a game: all that one gives Warledger. Every part is optional."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ledger import rules
from ledger.events.base import Event, Source
from ledger.rules.command import Command, Events
from ledger.rules.reporting import Reporter
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.settings import Setting
from projections.projection import Projection
from projections.visibility import Viewer
from projections.world import Army, Region, World


class Game:
    """One rule book on top of the core. Name a subclass in the entry-point group warledger.games.

    A method is called only when its part is needed, so it may put off a slow import until then.
    """

    # As `--system` takes it, in lower case.
    name: ClassVar[str]
    # The help of each group of its commands, by their first word.
    groups: ClassVar[Mapping[str, str]] = {}

    def events(self) -> Iterable[type[Event]]:
        """Its events. Their names must differ from those of every other installed game."""
        return ()

    def projections(self) -> Iterable[Projection]:
        """What folds any events, its own or not, into its own state."""
        return ()

    def commands(self) -> Iterable[type[Command]]:
        """Its commands."""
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

    def after_change(self, world: World, day: Day, dice: Dice) -> Events:
        """What follows from the world as any command or any month's start has left it."""
        yield from ()

    def revenues(self, world: World) -> Iterable[tuple[int, Source]]:
        """What makes up the revenue that it gives each faction, with the faction's id."""
        return ()

    def coming_rolls(self, world: World, until: Day) -> Iterable[ComingRoll]:
        """The rolls that it foresees up to a day, so that the GM can have a say in them."""
        return ()

    def has_hidden_rolls(self, world: World) -> bool:
        """Whether the year's end may make rolls that only playing it would show."""
        return False

    def missing_orders(self, world: World) -> Iterable[str]:
        """The factions that have not handed in their orders for this year."""
        return ()

    def has_orders(self, world: World) -> bool:
        """Whether anybody has handed in orders for this year."""
        return False

    def orders_in_default(self, world: World) -> Iterable[Command]:
        """What is given for those whose orders are still missing when the grace ends."""
        return ()

    def blockades(self, world: World) -> Iterable[tuple[Army, Region]]:
        """Each fleet that closes a port, for the map."""
        return ()

    def describe(self, world: World, thing: Army | Region) -> Mapping[str, Any]:
        """The fields of an `ArmySheet` or a `RegionSheet` that it knows better than the core."""
        return {}

    def reporter(self, world: World, reader: Viewer) -> Reporter | None:
        """What tells its own part of a report, from a world as the report's span begins."""
        return None

    def scenario_sections(self) -> Mapping[str, tuple[str, type[Command]]]:
        """Its own sections of a scenario: the core's section that each follows, and its command."""
        return {}

    def scenario_steps(self, section: str, item: dict[str, Any]) -> Iterable[ScenarioStep]:
        """Take its own keys out of a scenario's faction or army, and give their commands."""
        return ()


@dataclass(frozen=True)
class View:
    """A table of a game. `diff` matches its rows by their name, or else by their first column."""

    # With spaces between them.
    columns: str
    rows: Callable[[World], Iterable[Mapping[str, Any]]]
    # With a row for each faction, under its `id`, `why` can trace the columns.
    of_factions: bool = False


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
