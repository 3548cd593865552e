"""Marches and postings, each told in one sentence however many events it took."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from ledger.events.base import Event
from ledger.events.realm import (
    ArmyDisbanded,
    ArmyFormed,
    ArmyMoved,
    Posting,
    UnitJoinedArmy,
    UnitLeftArmy,
)
from ledger.rules.realm.armies import armies_in, fit_men
from ledger.rules.reporting import Sentence
from ledger.stories.camp import IN_CAMP
from ledger.values.messages import clause, in_context, joined, listed, say, template
from ledger.values.wording import a_few
from projections.sightings import onlookers
from projections.visibility import Telling, Viewer
from projections.world import Army, World

_MARCHED = (
    template("{army} marched {route}."),
    template("Troops of {faction}, {men:,} strong, marched {route}."),
)
_SAILED = (
    template("{army} sailed {route}."),
    template("Troops of {faction}, {men:,} strong, sailed {route}."),
)
_FELL_BACK = (
    template("{army} fell back {route}."),
    template("Troops of {faction}, {men:,} strong, fell back {route}."),
)


@dataclass
class _Run:
    """A sentence that the next event may lengthen."""

    sentence: Sentence
    # Words it, given the names of its units.
    wording: Callable[[str], str]
    units: list[str] = field(default_factory=list)

    def reword(self) -> None:
        self.sentence.text = self.wording(a_few(self.units)) if self.units else ""


def _way(start: str | None, between: list[str], end: str | None, retreating: bool) -> str:
    """A march, with None for an end that the reader did not see."""
    if start and not (between or end):
        return say("from {start}", start) if retreating else say("out of {start}", start)
    legs = {
        say("from {start}", start): start,
        say("through {between}", listed(between)): between,
        (say("to {end}", end) if start or between else say("into {end}", end)): end,
        in_context("a march that goes out of sight", "and on"): not end,
    }
    return joined(leg for leg, known in legs.items() if known)


class TroopNotes:
    """`tell` gives a sentence only when it begins one. It rewords those that it gave before."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._runs: dict[Hashable, _Run] = {}
        # The army that last marched, the regions in which it was seen, and their sentence.
        self._march: tuple[int, list[int | None], Sentence] | None = None
        self._last_to_leave: UnitLeftArmy | None = None

    def interrupt(self) -> None:
        self._runs, self._march, self._last_to_leave = {}, None, None

    def tell(self, world: World, event: Event, told: Telling) -> Sentence | None:
        match event:
            case ArmyMoved():
                self._runs = {}
                return self._step(world, event, told.whole)
            case ArmyFormed():
                self._march = None
                formed = Sentence(text=told.text, chapter=IN_CAMP, region=event.region)
                self._runs["formed", event.army] = _Run(
                    formed, partial(say, template("{formed}, of {units}."), clause(told.text))
                )
                return formed
            case Posting():
                self._march = None
                return self._posting(world, event, told.whole)
            case ArmyDisbanded() if left := self._runs.get(("left", event.army)):
                left.sentence.text = ""
        return None

    def _step(self, world: World, event: ArmyMoved, own: bool) -> Sentence | None:
        army, names = world.armies[event.army], world.names
        if not (own or army.units):
            return None
        left, entered = (
            place if own or self._viewer.faction in onlookers(world, world.regions[place]) else None
            for place in (event.left, event.region)
        )
        way, sentence = [left, entered], Sentence(text="", chapter=event.chapter or "")
        goes_on = False
        if self._march and left and not event.retreating and self._march[0] == army.id:
            way, sentence, goes_on = [*self._march[1], entered], self._march[2], True
        start, *between, end = (names.get(place or 0) for place in way)

        afloat = any(world.regions[place].land.sea for place in way if place)
        ours, theirs = _FELL_BACK if event.retreating else _SAILED if afloat else _MARCHED
        found = self._found(world, army) if own and not self._viewer.is_gm else ""
        route = _way(start, list(filter(None, between)), end, event.retreating)
        moved = (
            say(ours, army.name, route)
            if own
            else say(theirs, names[army.faction], fit_men(world, army), route)
        )
        sentence.text = joined([moved, found])
        sentence.region = (left or entered) if event.retreating else (entered or left)
        self._march = None if found or event.retreating or not entered else (army.id, way, sentence)
        return None if goes_on else sentence

    def _found(self, world: World, army: Army) -> str:
        others: Counter[str] = Counter()
        for other in armies_in(world, world.regions[army.region]):
            if other.units and self._viewer.faction not in (other.faction, other.lent_to):
                others[world.names[other.faction]] += fit_men(world, other)
        troops = (
            say("{count:,} men of {faction}", count, faction) for faction, count in others.items()
        )
        return say("There it found {troops}.", listed(troops)) if others else ""

    def _posting(self, world: World, event: Posting, own: bool) -> Sentence | None:
        unit, army = world.units[event.unit], world.armies[event.army]
        left, self._last_to_leave = self._last_to_leave, None
        whose, there = world.names[event.faction], world.names[army.region]
        told: tuple[str, ...]
        key: Hashable
        if isinstance(event, UnitLeftArmy):
            if own and not unit.roll:
                return None
            self._last_to_leave = event if unit.roll else None
            key, told = ("left", army.id), (template("{units} left {army}."), army.name)
            if not unit.roll:
                key = "destroyed", army.id
                told = template("{units} of {faction} ceased to exist."), whose
            elif not own:
                told = template("{units} of {faction} left the field in {region}."), whose, there
        else:
            assert isinstance(event, UnitJoinedArmy)
            key = "joined", army.id
            told = template("{units} of {faction} took the field in {region}."), whose, there
            told = (template("{units} joined {army}."), army.name) if own else told
            if left and left.unit == unit.id:
                leavers = self._runs["left", left.army]
                leavers.units.pop()
                leavers.reword()
                if not own and world.armies[left.army].region == army.region:
                    return None
                if own:
                    key = "moved", left.army, army.id
                    between = world.names[left.army], army.name
                    told = template("{units} passed from {army} to {other_army}."), *between
            elif ("formed", army.id) in self._runs:
                key = "formed", army.id
        sentence = Sentence(text="", chapter=IN_CAMP, region=army.region)
        fresh = _Run(sentence, lambda units: say(told[0], units, *told[1:]))
        run = self._runs.setdefault(key, fresh)
        run.units.append(unit.name)
        run.reword()
        return run.sentence if run is fresh else None
