"""What players drafted, sent and withdrew, and how much of it a timeline still has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ledger.engine.engine import Engine
from ledger.engine.links import Seat, seats_in
from ledger.engine.reading import Point, record_of
from ledger.engine.records import SheetKept
from ledger.engine.writer import EntryWriter, Written
from ledger.games import last_war
from ledger.store.rows import Entry

Act = Callable[[EntryWriter], Written]


def sheets_kept(engine: Engine, seat: Seat) -> list[SheetKept]:
    return [record_of(entry, SheetKept) for entry in engine.log.on_topic(seat.sheets_topic)]


def submission(engine: Engine, entry: Entry) -> last_war.events.orders.OrdersSubmitted | None:
    event = engine.reader.event_at(entry.first_position)
    return event if isinstance(event, last_war.events.orders.OrdersSubmitted) else None


def is_in_effect(engine: Engine, sheet: SheetKept, head: Entry) -> bool:
    """Whether the line has it, and the GM has since neither replaced nor withdrawn it."""
    if sheet.entry is None:
        return False
    taken = engine.log.entry(sheet.entry)
    successor = engine.points.successor(taken, engine.log.line(head))
    if successor is None or successor.kind != taken.kind:
        return False
    if not (given := submission(engine, successor)):
        return True
    kinds = type(given), last_war.events.orders.OrdersWithdrawn
    later = engine.reader.about(Point.after(head), given.faction, successor.last_position)
    return not any(isinstance(it, kinds) and it.turn == given.turn for _, _, it in later)


def _lost(engine: Engine, before: Entry, after: Entry) -> Iterator[SheetKept]:
    """Of each faction and turn, the last word that stood."""
    seats = {seat.sheets_topic: seat for seat in seats_in(engine.log, ended_too=True).values()}
    if not seats:
        return
    shared = engine.log.line(before).last_shared(engine.log.line(after))
    since = engine.reader.calendar.date(engine.log.entry(shared).day).year
    for seat in seats.values():
        recent = (each for each in sheets_kept(engine, seat) if each.turn >= since)
        stood = {each.turn: each for each in recent if is_in_effect(engine, each, before)}
        yield from (each for each in stood.values() if not is_in_effect(engine, each, after))


def minding_sheets(engine: Engine, act: Act) -> Act:
    """For an act that may take players' sheets out of effect: it warns of each."""

    def minded(writer: EntryWriter) -> Written:
        before = writer.head()
        written = act(writer)
        warnings = [
            f"The sheet that the player of {each.name} sent for {each.turn} is no longer in effect."
            " They will find it as a draft."
            if each.act == "sent"
            else f"The player of {each.name} withdrew their sheet for {each.turn}. That is undone."
            for each in _lost(engine, before, writer.head())
        ]
        if not warnings:
            return written
        earlier = written.remarks.get("warnings", ())
        return replace(written, remarks=written.remarks | {"warnings": [*warnings, *earlier]})

    return minded
