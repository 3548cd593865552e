"""Reading a campaign, and auditing it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ledger import reports
from ledger.campaign.base import Base, Ref
from ledger.engine.points import Where
from ledger.events.base import Event
from ledger.rules.upkeep.payday import pay_orders
from ledger.values import limits
from projections.narration import Happening
from projections.world import World


class Looking(Base):
    def status(self, at: Where = None) -> reports.sheets.Status:
        point = self._engine.point(at)
        timeline = self._engine.timeline_of(at)
        return reports.sheets.status_of(self._engine.worlds.at(point), timeline, point.entry.number)

    def world(self, at: Where = None) -> World:
        """The raw state, with ids and millionths. It is the caller's own to keep or change."""
        return self._engine.worlds.take(self._engine.point(at)).world

    def events_of(self, thing: Ref, at: Where = None) -> list[Event]:
        """The raw events about a thing of any kind, oldest first."""
        engine, point = self._engine, self._engine.point(at)
        if isinstance(thing, str):
            thing = engine.worlds.at(point).thing_named(thing).id
        return [logged.event for logged in engine.reader.about(point, thing)]

    def unit(self, unit: Ref, at: Where = None) -> reports.sheets.UnitSheet:
        world = self._engine.world(at)
        return reports.sheets.unit_sheet(world, world.units.ever(unit))

    def faction(self, faction: Ref, at: Where = None) -> reports.sheets.FactionSheet:
        world = self._engine.world(at)
        chosen = world.factions.ever(faction)
        return reports.sheets.faction_sheet(world, chosen, pay_orders(world)[chosen.id])

    def character(self, character: Ref, at: Where = None) -> reports.sheets.CharacterSheet:
        world = self._engine.world(at)
        return reports.sheets.character_sheet(world, world.characters.ever(character))

    def army(self, army: Ref, at: Where = None) -> reports.sheets.ArmySheet:
        world = self._engine.world(at)
        return reports.sheets.army_sheet(world, world.armies.ever(army))

    def region(self, region: Ref, at: Where = None) -> reports.sheets.RegionSheet:
        world = self._engine.world(at)
        return reports.sheets.region_sheet(world, world.regions.ever(region))

    def rules(self, at: Where = None) -> list[reports.table_sheets.RuleSheet]:
        return reports.table_sheets.rule_sheets(self._engine.world(at))

    def coming_rolls(
        self, years: int = 1, at: Where = None
    ) -> list[reports.table_sheets.RollSheet]:
        return reports.table_sheets.roll_sheets(self._engine.world(at), self._engine.seed, years)

    def forecast(self, months: int, at: Where = None) -> reports.forecasts.Forecast:
        engine = self._engine
        return reports.forecasts.forecast_of(
            engine.worlds.take(engine.point(at)).world, months, engine.progress
        )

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

    def entry_sheet(self, number: int) -> reports.journal.EntrySheet:
        """An entry without its events."""
        return reports.journal.numbered_sheet(self._engine, number)

    def entry(self, number: int) -> reports.journal.EntryDetail:
        return reports.journal.entry_detail(self._engine, number)

    def history(self, unit: Ref, at: Where = None, *, own: bool = False) -> reports.history.History:
        return reports.history.history_of(self._engine, self._engine.point(at), unit, own)

    def why(self, thing: Ref, field: str, at: Where = None) -> reports.reasons.Reason:
        """Of a unit's field, or of a faction's "treasury"."""
        return reports.reasons.reason_for(self._engine, self._engine.point(at), thing, field)

    def replay(
        self,
        start: Where = None,
        end: Where = None,
        listener: Callable[[Happening], object] | None = None,
    ) -> reports.replaying.Replayed:
        return reports.replaying.replay(self._engine, start, end, listener)

    def chapters(self, start: Where = None, end: Where = None) -> reports.replaying.Chapters:
        return reports.replaying.Chapters(self._engine, start, end)

    def query(
        self,
        sql: str,
        parameters: Sequence[object] = (),
        at: Where = None,
        seconds: float = limits.QUERY_SECONDS,
    ) -> reports.queries.Answer:
        return reports.queries.query(self._engine, self._engine.point(at), sql, parameters, seconds)

    def statement(self, faction: Ref, at: Where = None) -> reports.queries.Answer:
        return reports.audits.statement(self._engine, self._engine.point(at), faction)

    def lifetime_cost(self, unit: Ref, at: Where = None) -> reports.queries.Answer:
        return reports.audits.lifetime_cost(self._engine, self._engine.point(at), unit)

    def casualties(self, at: Where = None) -> reports.queries.Answer:
        return reports.audits.casualties(self._engine, self._engine.point(at))
