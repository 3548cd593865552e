"""Gathering what a viewer may see of a span's events."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ledger.engine.engine import Engine
from ledger.events import battles, payday, realm, training, units
from ledger.events.base import Event, Names, Payment
from ledger.events.factions import FactionAdded
from ledger.events.fates import MenLost
from ledger.reports.sentences import Teller
from ledger.reports.spans import Span
from ledger.reports.story_parts import Section, Table
from ledger.values.wording import listed
from projections.visibility import Viewer, seen

# In the order told. A chapter that an event names and that is not here comes after these.
BEFORE_BATTLES = ("War and peace", "On the march", "At sea")
AFTER_BATTLES = (
    *("Sieges and conquests", "The beaten", "Name and standing"),
    *("Orders that came to nothing", "In camp", "Rulings"),
)


@dataclass
class Notes:
    """What the viewer may see of a span's events, sorted as they pass."""

    # For each chapter, its sentences with their dates.
    chapters: defaultdict[str, list[tuple[str, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    march: list[realm.ArmyMoved] = field(default_factory=list)
    battles: dict[int, Section] = field(default_factory=dict)
    money: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # By date and faction, what had come in and gone out by that day's end.
    flow: dict[str, Counter[int]] = field(default_factory=dict)
    raised: list[str] = field(default_factory=list)
    # The men with whom each new unit began.
    first_muster: dict[int, int] = field(default_factory=dict)
    tolls: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # By battle, who was taken or fled after it.
    beaten: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    deserters: Counter[str] = field(default_factory=Counter)
    gains: Counter[tuple[str, str]] = field(default_factory=Counter)
    headlines: Counter[tuple[str, str]] = field(default_factory=Counter)

    def take(self, event: Event, date: str, text: str, names: Names) -> None:
        match event:
            case MenLost(battle=int(battle)):
                self.beaten[battle].append(text)
                return
            case battles.BattleRecorded():
                fought = f"Fought on {date}{event.verdict(names)}."
                self._battle(event.battle, names).paragraphs.append(fought)
            case battles.CasualtiesTaken() if table := self._battle(event.battle, names).table:
                self.tolls[event.battle][names[event.faction]] += event.losses
                who = names[event.unit], names[event.faction], event.men + event.losses
                table.rows.append((*who, event.losses, event.dead, event.routed))
            case units.UnitRaised():
                self.raised.append(names[event.unit])
                self.first_muster[event.unit] = event.body.men
            case payday.WagesMissed():
                self.deserters[names[event.unit]] += event.deserters
            case training.TrainingSettled(gain=gain) if gain:
                self.gains[names[event.unit], "Movement" if event.drilling else "Skill"] += gain
        if event.headline:
            self.headlines[event.headline] += 1
        if event.chapter and event.is_news():
            text = self._whole_march(event, names) or text
            self.chapters[event.chapter].append((date, text))

    def _battle(self, battle: int, names: Names) -> Section:
        losses = Table(("Unit", "Faction", "Men", "Lost", "Dead", "Routed"), [])
        return self.battles.setdefault(battle, Section(names[battle], table=losses))

    def _whole_march(self, event: Event, names: Names) -> str | None:
        """The steps that an army takes in a row are told in one sentence, in place of the last."""
        if not isinstance(event, realm.ArmyMoved) or event.retreating:
            self.march = []
            return None
        goes_on = self.march and (self.march[0].army, self.march[0].day) == (event.army, event.day)
        self.march = [*self.march, event] if goes_on else [event]
        if not goes_on:
            return None
        self.chapters["On the march"].pop()
        start, *between = (names[step.left] for step in self.march)
        way = f"from {start} through {listed(between)} to {names[event.region]}"
        return f"{names[event.army]} marched {way}."

    def book(self, payment: Payment, date: str) -> None:
        self.money[payment.faction][payment.heading] += payment.amount
        if date not in self.flow:
            self.flow[date] = Counter(next(reversed(self.flow.values()), {}))
        self.flow[date][payment.faction] += payment.amount


def notes_on(engine: Engine, span: Span, viewer: Viewer) -> Notes:
    teller, notes = Teller(engine, span.end), Notes()
    world = engine.worlds.at(span.end)
    for position, _, event in engine.reader.up_to(
        span.end, span.after.position if span.after else 0
    ):
        narrator = teller.reach(position)
        if (
            isinstance(event, Payment)
            and event.amount
            and not isinstance(event, FactionAdded)
            and seen(viewer, world, world.factions[event.faction])
        ):
            notes.book(event, narrator.date(event.day))
        if not isinstance(event, payday.WagesPaid) and (
            text := seen(viewer, world, event.without_dice(), narrator.names)
        ):
            notes.take(event, narrator.date(event.day), text, narrator.names)
    return notes
