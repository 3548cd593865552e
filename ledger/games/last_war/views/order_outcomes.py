"""What came of each order.

No event says which order it followed from. But a sheet is carried out in order, so the outcome of
an army's order begins at the first event about that army since the last order's. An order with no
army has the events that bear it out better than they do any other order of the sheet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ledger.games.last_war.events import postures, sieges, states
from ledger.games.last_war.events.orders import HeldLine, Order, OrderSkipped, TurnBegan, TurnEnded
from ledger.games.last_war.orders.actions import MARCHES, STANDING
from ledger.games.last_war.orders.execution import MUTUAL
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.views.reactions import Reactions
from ledger.plugin.events import (
    ArmyDisbanded,
    ArmyEvent,
    ArmyMoved,
    BattleBegan,
    BattleRecorded,
    Event,
    MenLost,
    Posting,
    UnitLeftArmy,
)
from ledger.plugin.orders import BookOrderGiven, is_done_by_an_order
from ledger.plugin.reports import Part, Sentence
from ledger.plugin.words import joined, listed, say
from ledger.plugin.world import Telling, Viewer, World

# These befall an army or a state, so no order's outcome begins with one.
_UNBIDDEN = (
    *(ArmyMoved, ArmyDisbanded, postures.ArmyStoodDown, postures.StalemateHeld, sieges.SiegeLeft),
    *(postures.ReactionFired, postures.ArmyDeployed, postures.MarchForced, UnitLeftArmy),
    *(states.CasusBelliGained, states.CasusBelliLost, states.StateChanged),
)
_OF_WAR = (sieges.SiegeEvent.chapter, MenLost.chapter)
_UNTOLD = (postures.ArmyStoodDown, postures.ArmyDeployed)


@dataclass
class _Deed:
    event: Event
    sentence: Sentence | None
    # The ids of what it is about. For a battle, those are the armies in it.
    things: set[int]
    # Of a battle that its attackers did not march into, their armies.
    assailants: set[int] = field(default_factory=set)


@dataclass
class _Turn:
    number: int
    sheets: dict[int, tuple[Order, ...]]
    # The armies that lay before a city when it began.
    besiegers: set[int]
    reactions: Reactions
    held: dict[int, tuple[HeldLine, ...]]
    deeds: list[_Deed] = field(default_factory=list)


def _ids(event: Event) -> set[int]:
    named = (getattr(event, name, None) for name in ("army", "commander", "port", "route"))
    return {*event.subjects(), *(each for each in named if isinstance(each, int))}


def _values(fields: object) -> Iterator[object]:
    if isinstance(fields, dict | list | tuple):
        for each in fields.values() if isinstance(fields, dict) else fields:
            yield from _values(each)
    else:
        yield abs(fields) if isinstance(fields, int) else fields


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
        sheets, reader = LastWar.of(world).sheets, self._reader
        return {f: sheets[f] for f in sheets if reader.is_gm or f == reader.faction}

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
            self._turn = _Turn(
                event.turn, sheets, besiegers, Reactions(sheets), dict(LastWar.of(world).held)
            )
            self.any_turn = True
        elif self._turn and isinstance(event, TurnEnded):
            for faction, sheet in self._turn.sheets.items():
                paragraphs = _Sheet(world, self._turn, faction, sheet).paragraphs()
                paragraphs += (
                    say(
                        '"{text}" was not carried out: it was not possible when it came in.',
                        line.text,
                    )
                    for line in self._turn.held.get(faction, ())
                )
                title = self._title(world, faction, event.turn)
                self._parts.append(
                    Part(title=title, paragraphs=paragraphs or [say("The sheet held none.")])
                )
            self._turn = None
        elif self._turn and self._turn.sheets:
            # Of a march that the reader only watched, even the army's name is secret.
            known = told and (told.whole or not isinstance(event, ArmyMoved))
            if known or isinstance(event, BattleBegan):
                self._note(world, self._turn, event, sentence)
            self._turn.reactions.follow(world, event)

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
            turn.deeds.append(_Deed(event, sentence, *self._fighting))
        elif sentence or isinstance(event, ArmyEvent):
            turn.deeds.append(_Deed(event, sentence, _ids(event)))

    def parts(self, world: World) -> Iterator[Part]:
        yield from self._parts
        for faction, sheet in self._sheets(world).items():
            waiting = say(
                "The turn of {year} is not yet resolved, and these wait for its end.", world.year
            )
            orders = (
                say('Order {nth}: "{text}".', nth, order.text) for nth, order in enumerate(sheet, 1)
            )
            yield Part(title=self._title(world, faction, world.year), paragraphs=[waiting, *orders])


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
        self._reacting: set[int] = set()
        self._find_reactions()
        self._find_starts()
        self._of_the_state = self._share_out() | dict(self._of_the_book())

    def _of_the_book(self) -> Iterator[tuple[int, list[_Deed]]]:
        """Each of the house book's orders is announced, and what it does follows at once."""
        waiting = {n: o for n, o in self._orders.items() if n not in self._refusals}
        for at, deed in enumerate(self._deeds):
            if isinstance(given := deed.event, BookOrderGiven) and given.faction == self._faction:
                done = takewhile(lambda it: is_done_by_an_order(it.event), self._deeds[at + 1 :])
                if nth := next((n for n, o in waiting.items() if o.book_order == given.order), 0):
                    del waiting[nth]
                    yield nth, [deed, *done]

    def _find_reactions(self) -> None:
        """The steps of a reaction must not be taken for those of a march."""
        goals: dict[int, int] = {}
        for at, deed in enumerate(self._deeds):
            if isinstance(event := deed.event, postures.ReactionFired):
                goals[event.army] = event.region
            elif isinstance(event, ArmyMoved) and event.army in goals:
                self._reacting.add(at)
                if event.retreating or event.region == goals[event.army]:
                    del goals[event.army]

    def _find_starts(self) -> None:
        cursor, end = 0, len(self._deeds)
        for nth, order in self._orders.items():
            refused = self._refusals.get(nth)
            out_of_turn = order.action in STANDING
            later = (at for other, at in self._refusals.items() if other >= nth and at >= cursor)
            window = range(end) if out_of_turn else range(cursor, min(later, default=end))
            may_have_begun = order.army and (refused is None or order.action in MARCHES)
            if may_have_begun and (start := self._first(order, window)) is not None:
                self._starts[nth] = start
                cursor = cursor if out_of_turn else self._end_of_path(order, start) + 1
            if refused is not None and order.action not in STANDING:
                cursor = refused + 1

    def _end_of_path(self, order: Order, start: int) -> int:
        """Where a march made its last step."""
        path, last = list(order.regions or ()) if order.action in MARCHES else [], start
        for at in range(start, len(self._deeds)):
            event = self._deeds[at].event
            if path and isinstance(event, ArmyMoved) and event.army == order.army:
                if event.region != path[0]:
                    break
                last, path = at, path[1:]
        return last

    def _first(self, order: Order, window: range) -> int | None:
        taken = {*self._starts.values(), *self._reacting}
        return next((at for at in window if at not in taken and self._begins(order, at)), None)

    def _begins(self, order: Order, at: int) -> bool:
        deed = self._deeds[at]
        event, about_it = deed.event, getattr(deed.event, "army", None) == order.army
        if order.action in STANDING:
            fired = about_it and isinstance(event, postures.ReactionFired)
            return fired and order.action == "react"
        if order.action in MARCHES:
            step = isinstance(event, ArmyMoved) and not event.retreating
            return about_it and (step or isinstance(event, postures.MarchForced))
        if order.action == "assault":
            fell = isinstance(event, sieges.CityFell) and order.army in deed.things
            return fell or order.army in deed.assailants
        if order.action == "besiege":
            return about_it and isinstance(event, sieges.SiegeLaid)
        if isinstance(event, (*_UNBIDDEN, sieges.SiegeEvent, BattleRecorded, OrderSkipped)):
            return False
        named = order.target in deed.things or order.target not in self._world.characters
        led = isinstance(event, postures.MageAssigned) and event.posture.mage == order.target
        # A unit that joins an army without leaving another is new, and no army's order makes one.
        moved = isinstance(self._deeds[at - 1].event, UnitLeftArmy)
        of_an_army = moved if isinstance(event, Posting) else hasattr(event, "army")
        return of_an_army and bool(self._armies(order) & deed.things) and (named or led)

    def _armies(self, order: Order) -> set[int]:
        return {order.army or 0, *({order.target or 0} & self._world.armies.keys())}

    def _fit(self, order: Order, deed: _Deed) -> int:
        """How many of the things and figures that an order names a deed has too."""
        event = deed.event
        if order.book_order or isinstance(event, BookOrderGiven) or is_done_by_an_order(event):
            return 0
        if isinstance(event, states.PeaceMade | states.AllianceMade):
            agreed = "make peace" if isinstance(event, states.PeaceMade) else "ally"
            return order.action == agreed and {self._faction, order.target} <= deed.things
        unbidden = isinstance(event, (*_UNBIDDEN, ArmyEvent, Posting)) or event.chapter in _OF_WAR
        if unbidden or getattr(event, "faction", None) != self._faction:
            return 0
        things = {*(order.units or ()), *(order.regions or ()), *(order.makes or ())}
        whole_army = None if things else self._world.armies.get(order.target or 0)
        things |= {*(whole_army.units if whole_army else filter(None, [order.target]))}
        figures = {order.amount, order.words, order.troops, order.target} - {None}
        shared = things & deed.things
        if not shared:
            # A levy for a unit names only its region and its men.
            return bool(order.units) and getattr(event, "men", None) == (order.amount or -1)
        return len(shared) + len(figures & set(_values(event.model_dump())))

    def _share_out(self) -> dict[int, list[_Deed]]:
        """A deed that fits two kinds of order equally goes to neither. The story tells it."""
        given = {n: o for n, o in self._orders.items() if not (o.army or n in self._refusals)}
        shares: dict[int, list[_Deed]] = {nth: [] for nth in given}
        for deed in (each for each in self._deeds if each.sentence and given):
            fits = {nth: self._fit(order, deed) for nth, order in given.items()}
            best = [nth for nth, fit in fits.items() if fit and fit == max(fits.values())]
            if len({given[nth].action for nth in best}) == 1:
                kind = type(deed.event)
                nth = min(best, key=lambda n: sum(type(d.event) is kind for d in shares[n]))
                shares[nth].append(deed)
        return shares

    def _followed(self, nth: int) -> list[_Deed]:
        """For an army's order, all that the army did and suffered until its next."""
        if (start := self._starts.get(nth)) is None:
            return self._of_the_state.get(nth, [])
        armies, deeds = self._armies(self._orders[nth]), self._deeds
        others = (at for n, at in self._starts.items() if armies & self._armies(self._orders[n]))
        end = min((at for at in others if at > start), default=len(deeds))
        return [deed for deed in deeds[start:end] if armies & deed.things]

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
            elif deed.sentence and not isinstance(event, _UNTOLD):
                texts.append(deed.sentence.text)
        return list(filter(None, texts))

    def _siege_roll(self, army: int) -> list[_Deed]:
        own = [deed for deed in self._deeds if army in deed.things]
        rolls = (at for at, deed in enumerate(own) if isinstance(deed.event, sieges.SiegeRolled))
        return own[next(rolls, len(own)) :]

    def _unanswered(self, order: Order) -> str:
        """The verdict on an order that was not refused, and that no deed followed from."""
        names, army = self._world.names, order.army or 0
        if order.action == "react":
            return say(
                "never fired: {why_not}.", self._turn.reactions.why_not(names, self._faction, order)
            )
        if order.action in STANDING:
            battles = (d.event for d in self._deeds if army in d.things)
            fought = [event.name for event in battles if isinstance(event, BattleRecorded)]
            if fought:
                return say("was followed at {fought}.", listed(fought))
            return say("stands, but {army} fought no battle.", names[army])
        if order.action == "besiege" and army in self._turn.besiegers:
            return say("kept up the siege.")
        if order.action in MUTUAL:
            return say("came to nothing, since the other side could not agree.")
        return say("was carried out.")

    def paragraphs(self) -> list[str]:
        told = []
        for nth, order in self._orders.items():
            if nth in self._refusals:
                refusal = self._deeds[self._refusals[nth]].event
                assert isinstance(refusal, OrderSkipped)
                verdict = (
                    say("was cut short: {reason}.", refusal.reason)
                    if nth in self._starts
                    else say("failed: {reason}.", refusal.reason)
                )
            elif nth in self._starts or self._of_the_state.get(nth):
                verdict = say("fired.") if order.action == "react" else say("was carried out.")
            else:
                verdict = self._unanswered(order)
            told.append(
                joined(
                    [
                        say('Order {nth}, "{text}", {verdict}', nth, order.text, verdict),
                        *self._outcome(nth),
                    ]
                )
            )
        return told
