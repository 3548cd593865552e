"""Reading a campaign, and auditing it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ledger import questions
from ledger import sql as tables
from ledger.campaign.base import Base, Ref
from ledger.campaign.games import installed_games
from ledger.engine.points import Where
from ledger.events.base import Event
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from projections.narration import Happening
from projections.visibility import GM, Viewer
from projections.world import World


class Queries(Base):
    def status(self, at: Where = None) -> questions.status.Status:
        """The date, the treasuries, the units and the map."""
        return self.ask(questions.things.ShowStatus(), at)

    def world(self, at: Where = None) -> World:
        """The raw state, with ids and millionths. It is the caller's own to keep or change."""
        return self._engine.worlds.take(self._engine.point(at)).world

    def events_of(self, thing: Ref, at: Where = None) -> list[Event]:
        """The raw events about a thing of any kind, oldest first."""
        engine, point = self._engine, self._engine.point(at)
        if isinstance(thing, str):
            thing = engine.worlds.at(point).thing_named(thing).id
        return [logged.event for logged in engine.reader.about(point, thing)]

    def unit(self, unit: Ref, at: Where = None) -> questions.status.UnitSheet:
        """A unit's values. By its id, also one that is gone."""
        world = self._engine.world(at)
        return questions.status.unit_sheet(world, world.units.ever(unit), GM)

    def faction(self, faction: Ref, at: Where = None) -> questions.status.FactionSheet:
        """A faction's money and its pay order."""
        return self.ask(questions.things.ShowFaction(faction=faction), at)

    def character(self, character: Ref, at: Where = None) -> questions.status.CharacterSheet:
        """A character's skills and state."""
        return self.ask(questions.things.ShowCharacter(character=character), at)

    def army(self, army: Ref, at: Where = None) -> questions.map_sheets.ArmySheet:
        """An army, its units and what it is doing."""
        return self.ask(questions.things.ShowArmy(army=army), at)[0]

    def region(self, region: Ref, at: Where = None) -> questions.map_sheets.RegionSheet:
        """A region and its city."""
        return self.ask(questions.things.ShowRegion(region=region), at)

    def rules(self, at: Where = None) -> list[questions.rules_and_rolls.RuleSheet]:
        """Every setting, with its value and its default."""
        return self.ask(questions.rules_and_rolls.ListRules(), at).rules

    def house_book(self, at: Where = None) -> questions.house.asking.BookText | None:
        """The house book in force, as it was typed, if there is one."""
        is_there = self._engine.world(at).book is not None
        return self.ask(questions.house.asking.ExportBook(), at) if is_there else None

    def book_rules(
        self, viewer: Viewer = GM, at: Where = None
    ) -> list[questions.house.contents.BookRule]:
        """The rules of the house book that a reader may know."""
        return self.ask(questions.house.asking.ShowBook(), at, viewer)

    def check_book(
        self, book: str, months: int = 12, at: Where = None
    ) -> questions.house.checking.BookCheck:
        """The faults in a house book's text, or else what its rules would do."""
        return self.ask(questions.house.asking.CheckBook(book=book, months=months), at)

    def coming_rolls(
        self, years: int = 1, at: Where = None
    ) -> list[questions.rules_and_rolls.RollSheet]:
        """The rolls that are foreseen in so many years, with their keys."""
        return questions.rules_and_rolls.roll_sheets(
            self._engine.world(at), self._engine.seed, years
        )

    def log(
        self,
        only: questions.log.journal.Filter | None = None,
        *,
        limit: int | None = None,
        at: Where = None,
    ) -> questions.log.journal.Journal:
        """The entries and their events; with a limit, only the last so many entries."""
        engine, only = self._engine, only or questions.log.journal.Filter()
        return questions.log.journal.journal_of(
            engine, engine.point(at), only, limit, with_records=at is None
        )

    def follow(
        self,
        after: int = 0,
        *,
        once: bool = False,
        faction: Ref | None = None,
        public: bool = False,
    ) -> Iterator[questions.log.following.Update]:
        """A JSON document for each entry after a position. Unless `once`, it waits for more."""
        if faction is not None and public:
            raise Refused(say("Give {--faction} or {--public}, but not both."))
        return questions.log.following.Follower(self._engine, faction, public).updates(after, once)

    def entry_sheet(self, number: int) -> questions.log.journal.EntrySheet:
        """An entry without its events."""
        return questions.log.journal.numbered_sheet(self._engine, number)

    def entry(self, number: int) -> questions.log.journal.EntryDetail:
        """An entry with its events, and what has become of it."""
        return questions.log.journal.entry_detail(self._engine, number)

    def history(
        self, unit: Ref, at: Where = None, *, own: bool = False
    ) -> questions.past.history.History:
        """The events of a unit, a region, an army or a character, with what each changed.

        With `own`, it leaves out those of units that a unit came from.
        """
        return self.ask(questions.past.asking.ShowHistory(thing=unit, own=own), at)

    def why(
        self,
        thing: Ref,
        field: str,
        at: Where = None,
        *,
        limit: int | None = None,
        viewer: Viewer = GM,
    ) -> questions.past.steps.Reason:
        """Every event that moved a field of a thing, a "treasury", a "balance" or "arrears".

        Money has a step for every payment: `limit` keeps only the last so many of those.
        A faction may ask only of its own things, by id, and is told only what it may know.
        """
        engine = self._engine
        return questions.past.reasons.reason_for(
            engine, engine.point(at), thing, field, limit, viewer
        )

    def trend(
        self, reason: questions.past.steps.Reason, at: Where = None, *, viewer: Viewer = GM
    ) -> questions.past.trends.Trend | None:
        """The figure that `why` gave for that point and viewer, over time, if it has a past."""
        return questions.past.trends.trend_of(self._engine, self._engine.point(at), reason, viewer)

    def replay(
        self,
        start: Where = None,
        end: Where = None,
        listener: Callable[[Happening], object] | None = None,
    ) -> questions.log.replaying.Replayed:
        """Fold the log with no cache, and tell the listener each event after `start`."""
        return questions.log.replaying.replay(self._engine, start, end, listener)

    def chapters(self, start: Where = None, end: Where = None) -> questions.log.replaying.Chapters:
        """The months between two points, each read when it is turned to."""
        return questions.log.replaying.Chapters(self._engine, start, end)

    def query(
        self,
        sql: str,
        parameters: Sequence[object] = (),
        at: Where = None,
        seconds: float = limits.QUERY_SECONDS,
    ) -> tables.queries.Answer:
        """Ask in read-only SQL, in SQLite's dialect. `views` lists what it can read."""
        return tables.queries.query(self._engine, self._engine.point(at), sql, parameters, seconds)

    @staticmethod
    def views() -> dict[str, list[str]]:
        """The views that `query` can read, each with its columns."""
        return tables.views.columns_by_view(installed_games())

    def casualties(self, at: Where = None) -> tables.queries.Answer:
        """Each side's losses in each battle."""
        return self.ask(tables.asking.AuditCasualties(), at)
