"""What came of each order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ledger.games.last_war.events import postures, sieges, states
from ledger.games.last_war.events.orders import HeldLine, Order, OrderSkipped, TurnBegan, TurnEnded
from ledger.games.last_war.events.specials import AnswerGiven
from ledger.games.last_war.orders.actions import SPECIAL, STANDING
from ledger.games.last_war.orders.execution import MUTUAL
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.state import LastWar, absentees
from ledger.games.last_war.views.deeds import Deed, armies_under
from ledger.games.last_war.views.older_turns import Inference
from ledger.games.last_war.views.reactions import Reactions
from ledger.games.last_war.war.battle_names import as_message
from ledger.plugin.events import (
    ArmyEvent,
    ArmyMoved,
    BattleBegan,
    BattleRecorded,
    Event,
)
from ledger.plugin.reports import Part, Sentence
from ledger.plugin.words import joined, listed, say, template
from ledger.plugin.world import Telling, Viewer, World

_UNTOLD = (postures.ArmyStoodDown, postures.ArmyDeployed)
_CARRIED_OUT = template('Order {nth}, "{text}", was carried out.')
# A template, and the values of its places after the order's number and its text.
_Verdict = tuple[str, ...]


@dataclass
class _Turn:
    number: int
    sheets: dict[int, tuple[Order, ...]]
    # The armies that lay before a city when it began.
    besiegers: set[int]
    reactions: Reactions
    held: dict[int, tuple[HeldLine, ...]]
    # Those of the reader's factions from which no sheet came.
    absent: list[int]
    own_writers: set[int] = field(default_factory=set)
    # For the GM, since a schedule may clear the desk before they are read.
    remarks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    deeds: list[Deed] = field(default_factory=list)
    # In a turn of format 1 or 2, no event does.
    names_orders: bool = False


def _ids(event: Event) -> set[int]:
    named = (getattr(event, name, None) for name in ("army", "commander", "port", "route"))
    return {*event.subjects(), *(each for each in named if isinstance(each, int))}


def _not_taken(line: HeldLine) -> str:
    return say('Line {line}, "{text}", was not taken. {fault}', line.line, line.text, line.message)


def _no_sheet(world: World, faction: int, year: int, news: Sequence[str], *, holds: bool) -> Part:
    name = world.names[faction]
    lead = (
        say("No sheet came from {faction}, so its armies kept to their posts.", name)
        if holds
        else say("No sheet came from {faction}, so it gave no orders.", name)
    )
    return Part(
        title=say("No sheet from {faction} for {year}", name, year), paragraphs=[lead, *news]
    )


class Outcomes:
    def __init__(self, reader: Viewer) -> None:
        self._reader, self.any_turn = reader, False
        self._turn: _Turn | None = None
        self._fighting: tuple[set[int], set[int]] = set(), set()
        self._parts: list[Part] = []

    @property
    def is_resolving(self) -> bool:
        return self._turn is not None

    def _sheets(self, world: World) -> dict[int, tuple[Order, ...]]:
        return {f: sheet for f, sheet in LastWar.of(world).sheets.items() if self._reads(f)}

    def _reads(self, faction: int) -> bool:
        return self._reader.is_gm or faction == self._reader.faction

    def _title(self, world: World, faction: int, year: int) -> str:
        if self._reader.is_gm:
            return say("The orders of {faction} for {year}", world.names[faction], year)
        return say("Your orders for {year}", year)

    def follow(
        self, world: World, event: Event, told: Telling | None, sentence: Sentence | None
    ) -> None:
        if isinstance(event, TurnBegan):
            besiegers = LastWar.of(world).besiegers()
            sheets = self._sheets(world)
            held, absent = dict(LastWar.of(world).held), list(filter(self._reads, absentees(world)))
            self._turn = _Turn(event.turn, sheets, besiegers, Reactions(sheets), held, absent)
            notes = LastWar.of(world).notes
            self._turn.own_writers = {each for each in sheets if notes[each].by_itself}
            if self._reader.is_gm:
                self._turn.remarks = {each: notes[each].remarks for each in sheets}
            self.any_turn = True
        elif self._turn and isinstance(event, TurnEnded):
            self._parts += self._resolved(world, self._turn)
            self._turn = None
        elif self._turn and self._turn.sheets:
            self._turn.names_orders |= bool(event.by_order)
            # Of a march that the reader only watched, even the army's name is secret.
            known = told and (told.whole or not isinstance(event, ArmyMoved))
            if known or isinstance(event, BattleBegan):
                self._note(world, self._turn, event, sentence)
            self._turn.reactions.follow(world, event)

    def _resolved(self, world: World, turn: _Turn) -> Iterator[Part]:
        for faction, sheet in turn.sheets.items():
            told = _Sheet(world, turn, faction, sheet)
            if faction in turn.absent and faction not in turn.own_writers:
                yield _no_sheet(world, faction, turn.number, told.news(), holds=True)
                continue
            paragraphs = [*told.paragraphs(), *map(_not_taken, turn.held.get(faction, ()))]
            paragraphs += (say("Remark: “{remark}”", it) for it in turn.remarks.get(faction, ()))
            title = self._title(world, faction, turn.number)
            if faction in turn.absent:
                name = world.names[faction]
                title = say("No sheet from {faction} for {year}", name, turn.number)
                paragraphs.insert(
                    0, say("No sheet came from {faction}, so a stand-in wrote one.", name)
                )
            yield Part(title=title, paragraphs=paragraphs or [say("The sheet held none.")])
        if self._reader.faction in {*turn.absent} - {*turn.sheets}:
            yield _no_sheet(world, self._reader.faction or 0, turn.number, [], holds=False)

    def _note(self, world: World, turn: _Turn, event: Event, sentence: Sentence | None) -> None:
        if isinstance(event, BattleBegan):
            attackers, defenders = (
                {army for unit in units if (army := world.units[unit].army)}
                for units in (event.attackers, event.defenders)
            )
            moves = (d.event for d in reversed(turn.deeds) if d.things & attackers)
            last = next(moves, None)
            met = isinstance(last, ArmyMoved) and any(
                LastWar.of(world).posture(army).defending != "city" for army in defenders
            )
            self._fighting = attackers | defenders, set() if met else attackers
        elif isinstance(event, BattleRecorded):
            turn.deeds.append(Deed(event, sentence, *self._fighting))
        elif sentence or isinstance(event, ArmyEvent):
            turn.deeds.append(Deed(event, sentence, _ids(event)))

    def parts(self, world: World) -> Iterator[Part]:
        yield from self._parts
        for faction, sheet in self._sheets(world).items():
            if LastWar.of(world).notes[faction].in_default:
                yield _no_sheet(world, faction, world.year, [], holds=True)
                continue
            held = map(_not_taken, LastWar.of(world).held.get(faction, ()))
            waiting = say(
                "The turn of {year} is not yet resolved, and these wait for its end.", world.year
            )
            orders = (
                say('Order {nth}: "{text}".', nth, order_line(order.text, world))
                for nth, order in enumerate(sheet, 1)
            )
            yield Part(
                title=self._title(world, faction, world.year), paragraphs=[waiting, *orders, *held]
            )


class _Sheet:
    """One faction's orders, each with the deeds that followed from it."""

    def __init__(self, world: World, turn: _Turn, faction: int, orders: Sequence[Order]) -> None:
        self._world, self._turn, self._faction = world, turn, faction
        self._orders, self._deeds = dict(enumerate(orders, 1)), turn.deeds
        # By order: where its refusal stands among the deeds, and where its outcome begins.
        self._refusals = {
            deed.event.priority: at
            for at, deed in enumerate(self._deeds)
            if isinstance(deed.event, OrderSkipped) and deed.event.faction == faction
        }
        self._starts: dict[int, int] = {}
        # All the deeds of an order with no army.
        self._shares: dict[int, list[Deed]] = {}
        if turn.names_orders:
            self._sort_by_order()
        else:
            inferred = Inference(world, faction, self._orders, self._deeds, self._refusals)
            self._starts, self._shares = inferred.starts, inferred.shares

    def _number(self, deed: Deed) -> int | None:
        """Of the order on this sheet that it followed from."""
        order = deed.event.by_order
        return order.number if order and order.faction == self._faction else None

    def _sort_by_order(self) -> None:
        for at, deed in enumerate(self._deeds):
            nth, event = self._number(deed), deed.event
            if nth is None or isinstance(event, OrderSkipped | postures.ArmyDeployed):
                continue
            if self._orders[nth].army:
                self._starts.setdefault(nth, at)
            elif nth not in self._refusals:
                self._shares.setdefault(nth, []).append(deed)
        for nth, order in self._orders.items():
            if order.action in MUTUAL and nth not in self._shares and nth not in self._refusals:
                self._shares[nth] = self._agreed(order)

    def _agreed(self, offer: Order) -> list[Deed]:
        """A treaty follows from the second of its two orders, and answers the first as well."""
        treaty = states.PeaceMade if offer.action == "make peace" else states.AllianceMade
        made = (d for d in self._deeds if isinstance(d.event, treaty) and self._faction in d.things)
        theirs = {deed.event.by_order for deed in made if offer.target in deed.things} - {None}
        return [deed for deed in self._deeds if deed.event.by_order in theirs]

    def _followed(self, nth: int) -> list[Deed]:
        """For an army's order, what the army did by it, and what befell it until its next."""
        if (start := self._starts.get(nth)) is None:
            return self._shares.get(nth, [])
        under = {n: armies_under(self._world, self._orders[n]) for n in self._starts}
        others = (at for n, at in self._starts.items() if at > start and under[n] & under[nth])
        end = min(others, default=len(self._deeds))

        def belongs(at: int, deed: Deed) -> bool:
            is_anyones = self._number(deed) is None or isinstance(deed.event, BattleRecorded)
            return self._number(deed) == nth or (is_anyones and start <= at < end)

        deeds = enumerate(self._deeds)
        return [deed for at, deed in deeds if under[nth] & deed.things and belongs(at, deed)]

    def _outcome(self, nth: int) -> list[str]:
        order, deeds = self._orders[nth], self._followed(nth)
        sheet = (
            o.army
            for n, o in self._orders.items()
            if o.action == "besiege" and n not in self._refusals
        )
        # A siege is rolled after every order, but it is the order to besiege that it answers.
        if order.army in sheet:
            rolled = self._siege_roll(order.army or 0)
            deeds = [deed for deed in deeds if not any(deed is each for each in rolled)]
            deeds += rolled if order.action == "besiege" else []
        texts: list[str] = []
        for deed, following in zip(deeds, [*deeds[1:], None], strict=False):
            event = deed.event
            if isinstance(event, ArmyMoved) and event.army == order.army:
                marches_on = following and isinstance(following.event, ArmyMoved)
                name, place = self._world.names[event.army], self._world.names[event.region]
                told = (
                    say("{name} fell back to {place}.", name, place)
                    if event.retreating
                    else say("{name} reached {place}.", name, place)
                )
                texts += [] if marches_on else [told]
            elif isinstance(event, AnswerGiven):
                texts.append(say('The GM\'s answer: "{answer}"', event.answer))
            elif deed.sentence and not isinstance(event, _UNTOLD):
                texts.append(deed.sentence.text)
        return list(filter(None, texts))

    def _siege_roll(self, army: int) -> list[Deed]:
        own = [deed for deed in self._deeds if army in deed.things]
        rolls = (at for at, deed in enumerate(own) if isinstance(deed.event, sieges.SiegeRolled))
        return own[next(rolls, len(own)) :]

    def _unanswered(self, order: Order) -> _Verdict:
        """On an order that was not refused, and that no deed followed from."""
        names, army = self._world.names, order.army or 0
        if order.action == "react":
            why_not = self._turn.reactions.why_not(names, self._faction, order)
            return template('Order {nth}, "{text}", never fired: {why_not}.'), why_not
        if order.action in STANDING:
            battles = (d.event for d in self._deeds if army in d.things)
            fought = [
                as_message(self._world, it.name) for it in battles if isinstance(it, BattleRecorded)
            ]
            if fought:
                return template('Order {nth}, "{text}", was followed at {fought}.'), listed(fought)
            return template('Order {nth}, "{text}", stands, but {army} fought no battle.'), names[
                army
            ]
        if order.action == "besiege" and army in self._turn.besiegers:
            return (template('Order {nth}, "{text}", kept up the siege.'),)
        if order.action in MUTUAL:
            return (
                template(
                    'Order {nth}, "{text}", came to nothing, since the other side could not agree.'
                ),
            )
        return (_CARRIED_OUT,)

    def news(self) -> list[str]:
        """What came of orders that the faction never wrote."""
        return list(filter(None, (joined(self._outcome(nth)) for nth in self._orders)))

    def _verdict(self, nth: int, order: Order) -> _Verdict:
        if nth in self._refusals:
            refusal = self._deeds[self._refusals[nth]].event
            assert isinstance(refusal, OrderSkipped)
            if nth in self._starts:
                return template('Order {nth}, "{text}", was cut short: {reason}.'), refusal.reason
            return template('Order {nth}, "{text}", failed: {reason}.'), refusal.reason
        if order.action == SPECIAL:
            if any(isinstance(deed.event, AnswerGiven) for deed in self._followed(nth)):
                return (template('Order {nth}, "{text}", was judged.'),)
            return (
                template('Order {nth}, "{text}", has no answer yet. It stays on the GM\'s desk.'),
            )
        if nth in self._starts or self._shares.get(nth):
            fired = template('Order {nth}, "{text}", fired.')
            return (fired if order.action == "react" else _CARRIED_OUT,)
        return self._unanswered(order)

    def paragraphs(self) -> list[str]:
        told = []
        for nth, order in self._orders.items():
            verdict, *more = self._verdict(nth, order)
            lead = say(verdict, nth, order_line(order.text, self._world), *more)
            told.append(joined([lead, *self._outcome(nth)]))
        return told
