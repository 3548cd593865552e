"""What players drafted, sent and withdrew, and how much of it a timeline still has."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ledger import rules
from ledger.engine import heads
from ledger.engine.engine import Engine
from ledger.engine.links import Seat, faction_at, seats_in
from ledger.engine.publications import point_of
from ledger.engine.reading import Point, record_of
from ledger.engine.records import PUBLICATIONS, SheetKept
from ledger.engine.writer import BY_PLAYER, EntryWriter, Written
from ledger.store.rows import Entry
from ledger.values.errors import Refused
from ledger.values.messages import say

Act = Callable[[EntryWriter], Written]


def sheets_kept(engine: Engine, seat: Seat) -> list[SheetKept]:
    return [record_of(entry, SheetKept) for entry in engine.log.on_topic(seat.sheets_topic)]


def handed_in(engine: Engine, entry: Entry) -> rules.order_sheets.SheetChange | None:
    change = engine.games.order_sheets.change_in(engine.reader.first_event(entry))
    return change if change and change.orders is not None else None


def is_in_effect(engine: Engine, sheet: SheetKept, head: Entry) -> bool:
    """Whether the line has it, and the GM has since neither replaced nor withdrawn it."""
    if sheet.entry is None:
        return False
    taken = engine.log.entry(sheet.entry)
    successor = engine.points.successor(taken, engine.log.line(head))
    if successor is None or successor.kind != taken.kind:
        return False
    if not (given := handed_in(engine, successor)):
        return True
    later = engine.reader.about(Point.after(head), given.faction, successor.last_position)
    changes = (engine.games.order_sheets.change_in(event) for _, _, event in later)
    return not any(change and change.turn == given.turn for change in changes)


def has_a_sheet_in(engine: Engine, seat: Seat, head: Entry) -> bool:
    """Whether one that its player sent stands for the turn that is open at a head."""
    turn = engine.reader.calendar.date(head.day).year
    sent = (it for it in sheets_kept(engine, seat) if (it.turn, it.act) == (turn, "sent"))
    return any(is_in_effect(engine, each, head) for each in sent)


def ending_a_link(engine: Engine, faction: int | str | None, act: Act, withdrawing: bool) -> Act:
    """For an act that may end a faction's link. Its player's sheet is withdrawn, or warned of."""

    def minded(writer: EntryWriter) -> Written:
        head, factions = writer.head(), writer.world().factions
        whose = factions.named(faction) if isinstance(faction, str) else factions.get(faction or 0)
        seats = (s for s in seats_in(engine.log).values() if has_a_sheet_in(engine, s, head))
        if not whose or all(faction_at(engine, Point.after(head), it) != whose for it in seats):
            return act(writer)
        if withdrawing:
            writer.midway().play(engine.games.order_sheets.withdrawal(whose.id))
            warning = say("The sheet that the player of {name} had sent is withdrawn.", whose.name)
        else:
            warning = say(
                "The player of {name} has a sheet in, and it stands. "
                "{`orders withdraw`} takes it out.",
                whose.name,
            )
        written = act(writer)
        return replace(written, remarks=written.remarks | {"warnings": [warning]})

    return minded


def hand_in(
    writer: EntryWriter, faction: int, text: str, orders: Sequence[str], origin: int | None = None
) -> Written:
    """What the GM's private changes have made impossible is held for the GM, and not refused.

    `orders` are those of the text as its player was shown them.
    """
    sheets = writer.reader.games.order_sheets
    play = partial(writer.play, remarks={BY_PLAYER: True}, origin=origin)
    *attempts, last = sheets.salvage(faction, writer.world().year, orders, text)
    for sheet in (sheets.as_shown(writer.world(), text, faction, orders), *attempts):
        with suppress(Refused):
            return play(sheet)
    return play(last)


def withdraw(writer: EntryWriter, faction: int, origin: int | None = None) -> Written:
    withdrawal = writer.reader.games.order_sheets.withdrawal(faction)
    return writer.play(withdrawal, {BY_PLAYER: True}, origin=origin)


def _seats(engine: Engine) -> list[Seat]:
    """One for each faction that has ever had a link."""
    return list({s.sheets_topic: s for s in seats_in(engine.log, ended_too=True).values()}.values())


def _lost(engine: Engine, before: Entry, after: Entry) -> Iterator[SheetKept]:
    """Of each faction and turn, the last word that stood, if it makes a difference."""
    if not (seats := _seats(engine)):
        return
    shared = engine.log.line(before).last_shared(engine.log.line(after))
    since = engine.reader.calendar.date(engine.log.entry(shared).day).year
    for seat in seats:
        recent = [each for each in sheets_kept(engine, seat) if each.turn >= since]
        stood, stands = (
            {each.turn: each for each in recent if is_in_effect(engine, each, head)}
            for head in (before, after)
        )
        for turn, word in stood.items():
            has_a_sheet = turn in stands and stands[turn].act == "sent"
            if word is not stands.get(turn) and (word.act == "sent" or has_a_sheet):
                yield word


def _sent_since(engine: Engine, timeline: str, to: heads.PlannedMove) -> Iterator[Act]:
    """What gives each player's last word again, at the head that an undo or a redo returns to."""
    target = Point.after(engine.log.entry(to.standing.head))
    turn = engine.reader.calendar.date(target.day).year
    for seat in _seats(engine):
        words = [each for each in sheets_kept(engine, seat) if each.turn == turn and each.entry]
        if not words or (taken := engine.log.entry(words[-1].entry or 0)).number <= to.then.number:
            continue
        if taken.timeline != timeline or not (faction := faction_at(engine, target, seat)):
            continue
        standing = engine.games.order_sheets.standing(engine.worlds.at(target), faction.id)
        if words[-1].act == "sent" or standing is not None:
            yield partial(_send_again, engine, seat, faction.id, words[-1], taken)


def _send_again(
    engine: Engine, seat: Seat, faction: int, word: SheetKept, taken: Entry, writer: EntryWriter
) -> Written:
    writer = replace(writer, author=taken.author, why=None, key=None, request=None)
    if word.act == "withdrawn":
        return withdraw(writer, faction, taken.number)
    publication = max(each for each in engine.log.on_topic(PUBLICATIONS) if each < taken)
    shown = point_of(engine.log, publication)
    then = faction_at(engine, shown, seat)
    whose, met = then.id if then else faction, Point.after(engine.log.entry(taken.parent or 0))
    world = engine.games.order_sheets.with_offers(
        engine.worlds.pin(shown), engine.worlds.at(met), whose
    )
    orders = engine.games.order_sheets.orders_in(world, word.text, whose)
    return hand_in(writer, faction, word.text, orders, taken.number)


def sparing_sheets(engine: Engine, writer: EntryWriter, to: heads.PlannedMove) -> Written:
    """An undo or a redo, after which what players have sent meanwhile still stands."""
    again = list(_sent_since(engine, writer.timeline, to))
    written = heads.move(replace(writer, pending=writer.pending or bool(again)), to)
    for act in again:
        act(writer if act is again[-1] else writer.midway())
    return written


def minding_sheets(engine: Engine, act: Act) -> Act:
    """For an act that may take players' sheets out of effect: it warns of each."""

    def minded(writer: EntryWriter) -> Written:
        before = writer.head()
        written = act(writer)
        warnings = [
            say(
                "The sheet that the player of {name} sent for {turn} is no longer in effect. "
                "They will find it as a draft.",
                *(each.name, each.turn),
            )
            if each.act == "sent"
            else say(
                "The player of {name} withdrew their sheet for {turn}. That is undone.",
                *(each.name, each.turn),
            )
            for each in _lost(engine, before, writer.head())
        ]
        if not warnings:
            return written
        earlier = written.remarks.get("warnings", ())
        return replace(written, remarks=written.remarks | {"warnings": [*warnings, *earlier]})

    return minded
