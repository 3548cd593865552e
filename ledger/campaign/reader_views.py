"""Views for a screen, each through one viewer's eyes. `viewer` gives the eyes."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from ledger import questions, rules
from ledger.campaign.base import Base, Ref
from ledger.engine.points import Where
from ledger.values.errors import NotFound
from ledger.values.fixed import within
from projections.snapshots import copy_of
from projections.visibility import GM, Viewer, is_own, knows_of

# A forecast plays every wage, so a larger campaign looks less far ahead.
_WAGES_FORESEEN = 5_000


class ReaderViews(Base):
    @property
    def name(self) -> str:
        """The campaign's name."""
        return self._engine.reader.start.name

    def timeline_names(self) -> list[str]:
        """The name of every timeline."""
        return self._engine.points.timelines()

    def names(self, at: Where = None) -> dict[str, list[str]]:
        """The names in use, by the kind of thing: "unit", "faction", "region" and so on."""
        registers = self._engine.world(at).registers()
        return {kind.noun: [thing.name for thing in kind.present()] for kind in registers}

    def pulse(self) -> int:
        """A number that grows whenever anything is written, on any timeline."""
        return self._engine.log.cover_so_far().last_entry

    def head(self, at: Where = None) -> int:
        """The number of the entry that a point stands after, or inside."""
        return self._engine.point(at).entry.number

    def date_of(self, day: int) -> str:
        """The date of a day's number."""
        return self._engine.reader.calendar.text(day)

    def year_of(self, day: int) -> int:
        """The year of a day's number."""
        return self._engine.reader.calendar.date(day).year

    def month_name(self, at: Where = None) -> str:
        """The name of the month at a point."""
        return self._engine.reader.calendar.month_name(self.day_of(at))

    def day_of(self, at: Where = None) -> int:
        """The number of the day at a point."""
        return self._engine.point(at).day

    def viewer(
        self, faction: Ref | None = None, at: Where = None, *, public: bool = False
    ) -> Viewer:
        """A reader: a faction, even one that is yet to come; the public; or by default the GM."""
        if faction is None:
            return Viewer(is_gm=not public)
        with suppress(NotFound):
            return questions.outlooks.viewer_of(self._engine.world(at), faction)
        return questions.outlooks.viewer_of(self._engine.world(None), faction)

    def outlook(
        self,
        viewer: Viewer = GM,
        at: Where = None,
        *,
        without: Collection[questions.outlooks.Sheets] = (),
    ) -> questions.outlooks.Outlook:
        """The status, less what a reader may not see."""
        return questions.outlooks.outlook_of(self._engine.world(at), viewer, without)

    def faction_names(self, at: Where = None) -> dict[int, str]:
        """The factions' names, by id."""
        return {each.id: each.name for each in self._engine.world(at).factions.present()}

    def prospects(
        self, at: Where = None, viewer: Viewer = GM
    ) -> questions.money.forecasts.Forecast:
        """A forecast of a year, or of as many months as can be played at once.

        A faction's supposes that all others pay what they owe it.
        """
        world = copy_of(rules.upkeep.outlook.as_foreseen_by(viewer, self._engine.world(at)))
        affordable = _WAGES_FORESEEN // max(1, len(list(world.active_units())))
        months = within(1, affordable, len(world.calendar.months))
        return questions.money.forecasts.forecast_of(world, months, self._engine.progress)

    def character_names(self, faction: Ref, at: Where = None) -> list[str]:
        """The names of a faction's characters."""
        return [each.name for each in self.characters(faction, at)]

    def characters(self, faction: Ref, at: Where = None) -> list[questions.status.CharacterSheet]:
        """A faction's characters."""
        world = self._engine.world(at)
        owner = world.factions.ever(faction).id
        own = (each for each in world.characters.present() if each.faction == owner)
        return [questions.status.character_sheet(world, each, GM) for each in own]

    def fields(
        self, thing: int, viewer: Viewer = GM, at: Where = None
    ) -> questions.field_values.Values:
        """The house book's fields on a thing of any kind, as far as a reader may see them."""
        world = self._engine.world(at)
        found = next((each[thing] for each in world.registers() if thing in each), None)
        if found and knows_of(viewer, world, thing):
            return questions.field_values.fields_seen(world, found, viewer)
        return {}

    def milestones(self, viewer: Viewer = GM) -> questions.milestones.Milestones:
        """The battles, sieges and missed paydays that a reader knows of."""
        return questions.milestones.milestones_of(self._engine, self._engine.point(), viewer)

    def career(
        self, unit: int, viewer: Viewer = GM, at: Where = None
    ) -> questions.past.careers.Career:
        """A unit's history and its figures month by month, as a reader may see them."""
        return questions.past.careers.career_of(self._engine, self._engine.point(at), unit, viewer)

    def annals(
        self, faction: int, viewer: Viewer = GM, at: Where = None
    ) -> list[questions.past.history.HistoryLine]:
        """A faction's history without its routine, as a reader may see it."""
        return questions.past.annals.annals_of(
            self._engine, self._engine.point(at), faction, viewer
        )

    def battles(
        self, viewer: Viewer = GM, at: Where = None
    ) -> list[questions.battles.playback.BattleTitle]:
        """The battles that a reader knows of, newest first."""
        return questions.battles.playback.titles_of(self._engine.world(at), viewer)

    def battle_results(
        self, viewer: Viewer = GM, at: Where = None
    ) -> dict[int, questions.battles.playback.BattleResult]:
        """Who fought each finished battle, who won, and the losses that a reader knows, by id."""
        return questions.battles.playback.results_of(self._engine, self._engine.point(at), viewer)

    def is_open_to(self, viewer: Viewer, thing: int, at: Where = None) -> bool:
        """Whether a thing of any kind exists, and its private affairs are a reader's own."""
        return is_own(viewer, self._engine.world(at), thing)

    def battle_replay(
        self, battle: int, viewer: Viewer = GM, at: Where = None
    ) -> questions.battles.playback.BattleReplay:
        """A battle step by step, as a reader may see it."""
        return questions.battles.playback.replay_of(
            self._engine, self._engine.point(at), battle, viewer
        )

    def entries(
        self, skip: int, count: int, at: Where = None
    ) -> tuple[list[questions.log.journal.EntrySheet], int]:
        """A page of the line's entries, newest first, and how many there are in all."""
        return questions.log.journal.page_of(self._engine, self._engine.point(at), skip, count)
