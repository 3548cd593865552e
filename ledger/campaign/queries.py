"""Reading a campaign, and auditing it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ledger import reports
from ledger.campaign.base import Base, Ref
from ledger.campaign.games import installed_games
from ledger.engine.points import Where
from ledger.events.base import Event
from ledger.rules.upkeep.payday import pay_orders
from ledger.values import limits
from ledger.values.errors import Refused
from projections.narration import Happening
from projections.visibility import GM, Viewer
from projections.world import World


class Queries(Base):
    def status(self, at: Where = None) -> reports.status.Status:
        """The date, the treasuries, the units and the map."""
        point = self._engine.point(at)
        timeline = self._engine.timeline_of(at)
        return reports.status.status_of(self._engine.worlds.at(point), timeline, point.entry.number)

    def world(self, at: Where = None) -> World:
        """The raw state, with ids and millionths. It is the caller's own to keep or change."""
        return self._engine.worlds.take(self._engine.point(at)).world

    def events_of(self, thing: Ref, at: Where = None) -> list[Event]:
        """The raw events about a thing of any kind, oldest first."""
        engine, point = self._engine, self._engine.point(at)
        if isinstance(thing, str):
            thing = engine.worlds.at(point).thing_named(thing).id
        return [logged.event for logged in engine.reader.about(point, thing)]

    def unit(self, unit: Ref, at: Where = None) -> reports.status.UnitSheet:
        """A unit's values. By its id, also one that is gone."""
        world = self._engine.world(at)
        return reports.status.unit_sheet(world, world.units.ever(unit))

    def faction(self, faction: Ref, at: Where = None) -> reports.status.FactionSheet:
        """A faction's money and its pay order."""
        world = self._engine.world(at)
        chosen = world.factions.ever(faction)
        return reports.status.faction_sheet(world, chosen, pay_orders(world)[chosen.id])

    def character(self, character: Ref, at: Where = None) -> reports.status.CharacterSheet:
        """A character's skills and state."""
        world = self._engine.world(at)
        return reports.status.character_sheet(world, world.characters.ever(character))

    def army(self, army: Ref, at: Where = None) -> reports.status.ArmySheet:
        """An army, its units and what it is doing."""
        world = self._engine.world(at)
        return reports.status.army_sheet(world, world.armies.ever(army))

    def region(self, region: Ref, at: Where = None) -> reports.status.RegionSheet:
        """A region and its city."""
        world = self._engine.world(at)
        return reports.status.region_sheet(world, world.regions.ever(region))

    def rules(self, at: Where = None) -> list[reports.rules_and_rolls.RuleSheet]:
        """Every setting, with its value and its default."""
        return reports.rules_and_rolls.rule_sheets(self._engine.world(at))

    def coming_rolls(
        self, years: int = 1, at: Where = None
    ) -> list[reports.rules_and_rolls.RollSheet]:
        """The rolls that are foreseen in so many years, with their keys."""
        return reports.rules_and_rolls.roll_sheets(self._engine.world(at), self._engine.seed, years)

    def log(
        self,
        only: reports.journal.Filter | None = None,
        *,
        limit: int | None = None,
        at: Where = None,
    ) -> reports.journal.Journal:
        """The entries and their events; with a limit, only the last so many entries."""
        engine, only = self._engine, only or reports.journal.Filter()
        return reports.journal.journal_of(
            engine, engine.point(at), only, limit, with_records=at is None
        )

    def follow(
        self,
        after: int = 0,
        *,
        once: bool = False,
        faction: Ref | None = None,
        public: bool = False,
    ) -> Iterator[reports.following.Update]:
        """A JSON document for each entry after a position. Unless `once`, it waits for more."""
        if faction is not None and public:
            raise Refused("Give --faction or --public, but not both.")
        engine = self._engine
        name = None if faction is None else engine.world().factions.ever(faction).name
        return reports.following.Follower(engine, name, public).updates(after, once)

    def entry_sheet(self, number: int) -> reports.journal.EntrySheet:
        """An entry without its events."""
        return reports.journal.numbered_sheet(self._engine, number)

    def entry(self, number: int) -> reports.journal.EntryDetail:
        """An entry with its events, and what has become of it."""
        return reports.journal.entry_detail(self._engine, number)

    def history(self, unit: Ref, at: Where = None, *, own: bool = False) -> reports.history.History:
        """The events of a unit, a region, an army or a character, with what each changed.

        With `own`, it leaves out those of units that a unit came from.
        """
        return reports.traces.any_history(self._engine, self._engine.point(at), unit, own)

    def why(
        self,
        thing: Ref,
        field: str,
        at: Where = None,
        *,
        limit: int | None = None,
        viewer: Viewer = GM,
    ) -> reports.reasons.Reason:
        """Every event that moved a field of a thing, a "treasury", a "balance" or "arrears".

        Money has a step for every payment: `limit` keeps only the last so many of those.
        A faction may ask only of its own things, by id, and is told only what it may know.
        """
        engine = self._engine
        return reports.reasons.reason_for(engine, engine.point(at), thing, field, limit, viewer)

    def replay(
        self,
        start: Where = None,
        end: Where = None,
        listener: Callable[[Happening], object] | None = None,
    ) -> reports.replaying.Replayed:
        """Fold the log with no cache, and tell the listener each event after `start`."""
        return reports.replaying.replay(self._engine, start, end, listener)

    def chapters(self, start: Where = None, end: Where = None) -> reports.replaying.Chapters:
        """The months between two points, each read when it is turned to."""
        return reports.replaying.Chapters(self._engine, start, end)

    def query(
        self,
        sql: str,
        parameters: Sequence[object] = (),
        at: Where = None,
        seconds: float = limits.QUERY_SECONDS,
    ) -> reports.queries.Answer:
        """Ask in read-only SQL, in SQLite's dialect. `views` lists what it can read."""
        return reports.queries.query(self._engine, self._engine.point(at), sql, parameters, seconds)

    @staticmethod
    def views() -> dict[str, list[str]]:
        """The views that `query` can read, each with its columns."""
        views = reports.views.views_of(installed_games())
        return {name: view.columns.split() for name, view in views.items()}

    def casualties(self, at: Where = None) -> reports.queries.Answer:
        """Each side's losses in each battle."""
        return reports.audits.casualties(self._engine, self._engine.point(at))
