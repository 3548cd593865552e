"""Marches and postings, each told in one sentence however many events it took."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from ledger.events.base import Event
from ledger.events.realm import (
    ArmyDisbanded,
    ArmyFormed,
    ArmyMoved,
    Posting,
    UnitJoinedArmy,
    UnitLeftArmy,
)
from ledger.reports.story_camp import IN_CAMP
from ledger.rules.realm.armies import armies_in, fit_men
from ledger.rules.reporting import Sentence
from ledger.values.wording import a_few, listed
from projections.sightings import onlookers
from projections.visibility import Telling, Viewer
from projections.world import Army, World


@dataclass
class _Run:
    """A sentence that the next event may lengthen."""

    sentence: Sentence
    # Its words before and after the names of its units.
    opening: str = ""
    closing: str = "."
    units: list[str] = field(default_factory=list)

    def reword(self) -> None:
        self.sentence.text = f"{self.opening}{a_few(self.units)}{self.closing}" * bool(self.units)


def _way(start: str | None, between: list[str], end: str | None, retreating: bool) -> str:
    """A march, with None for an end that the reader did not see."""
    if start and not (between or end):
        return f"from {start}" if retreating else f"out of {start}"
    legs = {
        f"from {start}": start,
        f"through {listed(between)}": between,
        f"{'to' if start or between else 'into'} {end}": end,
        "and on": not end,
    }
    return " ".join(leg for leg, known in legs.items() if known)


class Troops:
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
                self._runs["formed", event.army] = _Run(formed, f"{told.text[:-1]}, of ")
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
        strong = f"Troops of {names[army.faction]}, {fit_men(world, army):,} strong,"
        afloat = any(world.regions[place].land.sea for place in way if place)
        verb = "fell back" if event.retreating else "sailed" if afloat else "marched"
        found = self._found(world, army) if own and not self._viewer.is_gm else ""
        route = _way(start, list(filter(None, between)), end, event.retreating)
        sentence.text = f"{army.name if own else strong} {verb} {route}.{found}"
        sentence.region = (left or entered) if event.retreating else (entered or left)
        self._march = None if found or event.retreating or not entered else (army.id, way, sentence)
        return None if goes_on else sentence

    def _found(self, world: World, army: Army) -> str:
        others: Counter[str] = Counter()
        for other in armies_in(world, world.regions[army.region]):
            if other.units and self._viewer.faction not in (other.faction, other.lent_to):
                others[world.names[other.faction]] += fit_men(world, other)
        troops = (f"{count:,} men of {faction}" for faction, count in others.items())
        return f" There it found {listed(troops)}." if others else ""

    def _posting(self, world: World, event: Posting, own: bool) -> Sentence | None:
        unit, army = world.units[event.unit], world.armies[event.army]
        left, self._last_to_leave = self._last_to_leave, None
        whose, there = f" of {world.names[event.faction]}", world.names[army.region]
        key: Hashable
        if isinstance(event, UnitLeftArmy):
            if own and not unit.roll:
                return None
            self._last_to_leave = event if unit.roll else None
            key, closing = ("left", army.id), f" left {army.name}."
            if not unit.roll:
                key, closing = ("destroyed", army.id), f"{whose} ceased to exist."
            elif not own:
                closing = f"{whose} left the field in {there}."
        else:
            assert isinstance(event, UnitJoinedArmy)
            key = "joined", army.id
            closing = f" joined {army.name}." if own else f"{whose} took the field in {there}."
            if left and left.unit == unit.id:
                leavers = self._runs["left", left.army]
                leavers.units.pop()
                leavers.reword()
                if not own and world.armies[left.army].region == army.region:
                    return None
                if own:
                    key = "moved", left.army, army.id
                    closing = f" passed from {world.names[left.army]} to {army.name}."
            elif ("formed", army.id) in self._runs:
                key = "formed", army.id
        fresh = _Run(Sentence(text="", chapter=IN_CAMP, region=army.region), closing=closing)
        run = self._runs.setdefault(key, fresh)
        run.units.append(unit.name)
        run.reword()
        return run.sentence if run is fresh else None
