"""Folding only as much of a line as can bear on one region, army, character or faction.

Nearly all of a log is the life of units and the blows of battles. A unit's own events rebuild it,
so only those of the units that come near the thing are read, through the subject index. What is
left is the map and the dealings of factions, which any game's figures may depend on.
"""

from collections.abc import Iterator
from dataclasses import replace

from ledger.engine.engine import Engine
from ledger.engine.reading import Logged, Point
from ledger.engine.worlds import fold_in
from ledger.events.base import CAMPAIGN, Event, UnitEvent
from ledger.events.battles import BattleBegan, BattleDetail, BattleRecorded
from ledger.events.campaign import ClockAdvanced
from ledger.events.factions import IncomeReceived
from ledger.events.house import BookRolled, BookSaid, CoinsMoved, FieldChanged
from ledger.events.maps import MapDrawn, MapPictureSet
from ledger.events.payday import WagesPaid
from ledger.events.realm import ArmyEvent
from ledger.values.ids import id_fields, ids_in
from projections.register import Register
from projections.world import Unit, World

# These bear on nothing but what they are about.
_PRIVATE = (
    *(UnitEvent, BattleDetail, IncomeReceived, FieldChanged, CoinsMoved, BookRolled, BookSaid),
    *(ClockAdvanced, MapDrawn, MapPictureSet),
)


class _Units(Register[Unit]):
    """One that is far away may still be named, as by a battle. It then stands in no army."""

    def __init__(self, every: Register[Unit]) -> None:
        super().__init__(Unit)
        self._every = every

    def __missing__(self, id: int) -> Unit:
        return replace(self._every[id], army=None)


def _is_common(kind: type[Event]) -> bool:
    return issubclass(kind, BattleBegan) or not issubclass(kind, _PRIVATE)


def _may_name(kind: type[Event]) -> bool:
    """Whether it may name a region or a leader, under which it is not indexed."""
    has_leaders = issubclass(kind, BattleDetail) and kind.leaders is not BattleDetail.leaders
    return has_leaders or "region" in kind.model_fields


def _named_in(event: Event) -> set[int]:
    """Its subjects are not all: an army's event is not indexed under its region, for one."""
    return {*event.subjects(), *(getattr(event, field) for field in id_fields(type(event)))}


class Surroundings:
    """Its `world` is right about the thing, the armies that it meets and their units."""

    def __init__(self, engine: Engine, point: Point, thing: int) -> None:
        self._reader, self._point = engine.reader, point
        self.world = World(games=engine.games, units=_Units(engine.worlds.at(point).units))
        # How each battle ended, by its id; and those in which a game gave it troops to lead.
        self.battles: dict[int, Logged] = {}
        self.led_in_person: set[int] = set()
        self._found: dict[int, Logged] = {}
        own: list[Event] = []
        kinds = [each for each in engine.games.events if _is_common(each) or _may_name(each)]
        for logged in engine.reader.of_types(point, kinds):
            event = logged.event
            if isinstance(event, BattleRecorded):
                self.battles[event.battle] = logged
            elif isinstance(event, BattleDetail) and thing in event.leaders():
                self.led_in_person.add(event.battle)
            if is_own := thing in _named_in(event):
                own.append(event)
            if is_own or _is_common(type(event)):
                self._found[logged.position] = logged
        own += self._take({thing})
        own += self._take({event.army for event in own if isinstance(event, ArmyEvent)} - {thing})
        self._take({event.unit for event in own if isinstance(event, UnitEvent)}, but=WagesPaid)
        self._near = {CAMPAIGN, thing, *(id for event in own for id in ids_in(event))}

    def _take(self, subjects: set[int], but: type[Event] | None = None) -> list[Event]:
        about = (self._reader.about(self._point, each, but=but) for each in subjects)
        found = {logged.position: logged for events in about for logged in events}
        self._found |= found
        return [logged.event for logged in found.values()]

    def __iter__(self) -> Iterator[Logged]:
        """Each event that may bear on the thing, once it is in `world`."""
        for _, logged in sorted(self._found.items()):
            event = logged.event
            if isinstance(event, BattleBegan) or not isinstance(event, BattleDetail):
                fold_in(self.world, logged)
            if not (event.subjects() and self._near.isdisjoint(_named_in(event))):
                yield logged
