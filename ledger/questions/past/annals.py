"""A faction's history: what befell it, without the routine of its paydays and its units."""

from dataclasses import replace

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event, UnitEvent
from ledger.events.battles import BattleDetail
from ledger.events.books import DuePaid
from ledger.events.factions import IncomeReceived
from ledger.events.house import BookRolled, Effect
from ledger.events.payday import WagesMissed
from ledger.events.units import UnitDestroyed, UnitDisbanded, UnitRaised, UnitTransferred
from ledger.questions.past.careers import Withheld
from ledger.questions.past.history import HistoryLine
from ledger.questions.teller import Teller
from ledger.values.errors import NotFound
from ledger.values.messages import say
from projections.visibility import Viewer, is_own

_ROUTINE = (UnitEvent, BattleDetail, IncomeReceived, DuePaid, Effect, BookRolled)
_OF_NOTE = (UnitRaised, UnitTransferred, UnitDisbanded, UnitDestroyed, WagesMissed)


def _is_of_note(kind: type[Event]) -> bool:
    return issubclass(kind, _OF_NOTE) or not (kind.detail or issubclass(kind, _ROUTINE))


def annals_of(engine: Engine, point: Point, faction: int, viewer: Viewer) -> list[HistoryLine]:
    world, teller, lines = engine.worlds.at(point), Teller(engine, point, viewer), []
    if not (faction in world.factions and is_own(viewer, world, faction)):
        raise NotFound(say("No such faction is known on {date}.", world.date))
    # By their types, since nearly all that is about a faction is wages.
    for logged in engine.reader.of_types(point, list(filter(_is_of_note, engine.games.events))):
        event = logged.event
        if not (faction in event.subjects() and _is_of_note(type(event))):
            continue
        if (told := teller.tell(logged)).text:
            line = HistoryLine(
                entry=told.entry,
                date=told.date,
                type="",
                text=told.text,
                alarming=told.alarming,
                data=Withheld(day=event.day),
                unit=world.names[faction],
                unit_id=faction,
                inherited=False,
                changes={},
                author="",
                why=teller.why(logged.entry),
                was_entry=None,
            )
            lines.append(replace(line, type=told.type, data=event) if viewer.is_gm else line)
    return lines
