"""Gathering what a reader is told of a span's events, each as the world stood when it happened."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from heapq import merge

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged
from ledger.engine.worlds import fold_in
from ledger.events.base import Event, Payment, UnitEvent
from ledger.events.factions import FactionAdded, IncomeReceived
from ledger.events.fates import CharacterFated
from ledger.events.payday import WagesPaid
from ledger.events.realm import ArmyEvent, ArmyFormed, ArmyMoved, Posting, RegionAdded
from ledger.events.units import Emptied, UnitDestroyed
from ledger.rules.reporting import Sentence
from ledger.rules.rulebook import Rulebook
from ledger.stories.battles import BattleNotes
from ledger.stories.camp import IN_CAMP, Camp
from ledger.stories.money import MoneyNotes
from ledger.stories.narration import Narration
from ledger.stories.spans import Span
from ledger.stories.troops import TroopNotes
from ledger.values.calendar import Day
from ledger.values.messages import mentions, say
from projections.sightings import onlookers, whereabouts
from projections.treasury import treasury
from projections.visibility import Telling, Viewer, seen_happening
from projections.world import World


class Notes:
    def __init__(self, world: World, viewer: Viewer, first_day: Day, span: Span) -> None:
        self.world, self.viewer, self._first_day = world, viewer, first_day
        self.sentences: list[tuple[Day, Sentence]] = []
        self.headlines: Counter[tuple[str, str]] = Counter()
        self.battles, self.camp, self.books = BattleNotes(viewer), Camp(), MoneyNotes(viewer)
        self._troops, self.narration = TroopNotes(viewer), Narration(viewer, span)
        # Units whose end has been told, and need not be told again.
        self._ended: set[int] = set()
        reporters = (game.reporter(world, viewer) for game in Rulebook.of(world))
        self.reporters = list(filter(None, reporters))

    def take(self, event: Event, told: Telling | None) -> None:
        """Of an event that has just been folded into the world."""
        world = self.world
        self.narration.take(world, event, told)
        self.battles.follow(world, event, told)
        sentence = self._sentence(event, told) if told else None
        if isinstance(event, FactionAdded) and event.day != self._first_day:
            # Its treasury is its own secret, but its name is on every reader's map.
            sentence = Sentence(
                text=say("{name} entered the campaign.", event.name), chapter=say("War and peace")
            )
        sentences = [sentence] if sentence else []
        for reporter in self.reporters:
            sentences[:1] = reporter.sentences(world, event, told, next(iter(sentences), None))
        if sentences and not isinstance(event, ArmyMoved | ArmyFormed | Posting):
            self._troops.interrupt()
        kept = (each for each in sentences if not self.battles.takes(event, each))
        self.sentences += ((event.day, each) for each in kept)

    def turn_the_page(self) -> None:
        """For a new day or a new command, which carries on no sentence from before."""
        self.battles.leave_the_field()
        self.narration.turn_the_page()
        self._troops.interrupt()

    def _sentence(self, event: Event, told: Telling) -> Sentence | None:
        world, setting_up = self.world, event.day == self._first_day
        if event.headline:
            self.headlines[event.headline] += 1
        if isinstance(event, Emptied):
            self._ended.add(event.unit)
        elif isinstance(event, UnitDestroyed | Posting) and event.unit in self._ended:
            return None
        if isinstance(event, RegionAdded) and not setting_up:
            return Sentence(text=told.text, chapter=say("Rulings"))
        sentence = self._troops.tell(world, event, told)
        sentence = sentence or self.battles.tell(world, event, self.reporters)
        if not (sentence or isinstance(event, ArmyMoved | ArmyFormed | Posting)):
            chapter = self.camp.chapter_of(world, event) if told.whole else event.chapter
            if chapter and event.is_news():
                sentence = Sentence(
                    text=told.text, chapter=chapter, region=self._place(event, told)
                )
        if sentence and sentence.chapter == IN_CAMP and setting_up:
            # The first muster would otherwise decide the order in which places are told.
            sentence.region = None
        return sentence and self.camp.effects.take(event, sentence, told.whole)

    def _place(self, event: Event, told: Telling) -> int | None:
        """Where it happened, if the reader may know that."""
        world, place = self.world, None
        for field in ("region", "port"):
            if (named := getattr(event, field, None) or 0) in world.regions:
                return named if told.whole or mentions(told.text, world.names[named]) else None
        if isinstance(event, ArmyEvent):
            army = world.armies[event.army]
            if self.viewer.faction in (army.faction, army.lent_to or army.faction):
                return army.region
            place = army.region if told.whole else None
        elif isinstance(event, CharacterFated):
            led = (each for each in world.armies.present() if each.commander == event.character)
            place = next((army.region for army in led), None)
        elif isinstance(event, UnitEvent) and event.chapter == CharacterFated.chapter:
            place = whereabouts(world, world.units[event.unit])
        if place is None or self.viewer.is_gm:
            return place
        watching = self.viewer.faction in onlookers(world, world.regions[place]) - {None}
        return place if watching else None


def _bearing_on(engine: Engine, span: Span, viewer: Viewer) -> Iterator[Logged]:
    """Others' wages and income are most of a span, and move only treasuries that are secret."""
    reader, after = engine.reader, span.after.position if span.after else 0
    # Unless a game makes more of them.
    in_the_books = {handler for _, handler in treasury.handlers}
    routine = [
        model
        for model in (WagesPaid, IncomeReceived)
        if in_the_books.issuperset(engine.games.handlers[model])
    ]
    if viewer.is_gm or not routine:
        return reader.up_to(span.end, after)
    own = reader.about(span.end, viewer.faction, after) if viewer.faction else ()
    paydays = (logged for logged in own if type(logged.event) in routine)
    return merge(reader.all_but(span.end, routine, after), paydays)


def notes_on(engine: Engine, span: Span, viewer: Viewer, world: World) -> Notes:
    """Takes the world from the span's start to its end, but for other factions' treasuries."""
    notes, entry = Notes(world, viewer, engine.reader.start.day, span), None
    for logged in _bearing_on(engine, span, viewer):
        event = logged.event
        if (logged.entry, event.day) != entry:
            entry = logged.entry, event.day
            notes.turn_the_page()
        if isinstance(event, WagesPaid):
            # Most events are these, and the books alone tell of them.
            fold_in(world, logged)
        else:
            # A story leaves out the dice, even for the GM.
            event = event.without_dice()
            notes.take(event, seen_happening(viewer, world, event, partial(fold_in, world, logged)))
        if isinstance(event, Payment) and not isinstance(event, FactionAdded):
            notes.books.enter(world, event)
    world.day = span.end.day
    return notes
