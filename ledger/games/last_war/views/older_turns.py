"""Which order an event followed from, in a turn that was stored before events named theirs.

A sheet is carried out in order, so the outcome of an army's order begins at the first event about
that army since the last order's. An order with no army has the events that bear it out better than
they do any other order of the sheet.
"""

from collections.abc import Iterator, Mapping, Sequence

from ledger.games.last_war.events import postures, sieges, states
from ledger.games.last_war.events.orders import Order, OrderSkipped
from ledger.games.last_war.orders.actions import MARCHES, STANDING
from ledger.games.last_war.views.deeds import Deed, armies_under
from ledger.plugin.events import (
    ArmyDisbanded,
    ArmyEvent,
    ArmyMoved,
    BattleRecorded,
    MenLost,
    Posting,
    UnitLeftArmy,
)
from ledger.plugin.world import World

# These befall an army or a state, so no order's outcome begins with one.
_UNBIDDEN = (
    *(ArmyMoved, ArmyDisbanded, postures.ArmyStoodDown, postures.StalemateHeld, sieges.SiegeLeft),
    *(postures.ReactionFired, postures.ArmyDeployed, postures.MarchForced, UnitLeftArmy),
    *(states.CasusBelliGained, states.CasusBelliLost, states.StateChanged),
)
_OF_WAR = (sieges.SiegeEvent.chapter, MenLost.chapter)


def _values(fields: object) -> Iterator[object]:
    if isinstance(fields, dict | list | tuple):
        for each in fields.values() if isinstance(fields, dict) else fields:
            yield from _values(each)
    else:
        yield abs(fields) if isinstance(fields, int) else fields


class Inference:
    def __init__(
        self,
        world: World,
        faction: int,
        orders: Mapping[int, Order],
        deeds: Sequence[Deed],
        refusals: Mapping[int, int],
    ) -> None:
        self._world, self._faction, self._orders = world, faction, orders
        self._deeds, self._refusals = deeds, refusals
        self._reacting: set[int] = set()
        # By order: where an army's outcome begins among the deeds, and all those of any other.
        self.starts: dict[int, int] = {}
        self._find_reactions()
        self._find_starts()
        self.shares = self._share_out()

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
                self.starts[nth] = start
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
        taken = {*self.starts.values(), *self._reacting}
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
        return (
            of_an_army and bool(armies_under(self._world, order) & deed.things) and (named or led)
        )

    def _fit(self, order: Order, deed: Deed) -> int:
        """How many of the things and figures that an order names a deed has too."""
        event = deed.event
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

    def _share_out(self) -> dict[int, list[Deed]]:
        """A deed that fits two kinds of order equally goes to neither. The story tells it."""
        given = {n: o for n, o in self._orders.items() if not (o.army or n in self._refusals)}
        shares: dict[int, list[Deed]] = {nth: [] for nth in given}
        for deed in (each for each in self._deeds if each.sentence and given):
            fits = {nth: self._fit(order, deed) for nth, order in given.items()}
            best = [nth for nth, fit in fits.items() if fit and fit == max(fits.values())]
            if len({given[nth].action for nth in best}) == 1:
                kind = type(deed.event)
                nth = min(best, key=lambda n: sum(type(d.event) is kind for d in shares[n]))
                shares[nth].append(deed)
        return shares
