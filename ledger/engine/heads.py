"""Moving heads and naming places: undo, redo, rewind, tags and timelines. All only append."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.engine.record import Record
from ledger.engine.records import (
    MAIN,
    NAMES,
    SWITCHES,
    Archived,
    BatchEnded,
    Forked,
    Redone,
    Rewound,
    Switched,
    Tagged,
    Undone,
)
from ledger.engine.writer import BY_PLAYER, EntryWriter, Standing, Written
from ledger.rules.command import Remarks
from ledger.store.log import Log
from ledger.store.rows import Entry
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.names import Name, printable


class _Named(Model):
    name: Name


def _free_name(writer: EntryWriter, name: str) -> str:
    name = validated(_Named, {"name": name}).name
    writer.points.require_free(name)
    return name


class PlannedMove(NamedTuple):
    """An undo or a redo, not yet written."""

    record: Record
    standing: Standing
    # The entry as of which the timeline stood so, and the act that is undone or redone.
    then: Entry
    step: Entry


def _after_last_act(log: Log, standing: Entry) -> Entry | None:
    """How a timeline stood after the GM's last act. What players have sent is none."""
    while standing.undo is not None:
        if not log.step_to(standing).answer.get(BY_PLAYER):
            return standing
        standing = log.entry(standing.undo)
    return None


def next_undo(log: Log, now: Entry) -> PlannedMove | None:
    if not (later := _after_last_act(log, now)):
        return None
    then = log.entry(later.undo or 0)
    return PlannedMove(
        Undone(), Standing(then.head, then.undo, now.number), then, log.step_to(later)
    )


def next_redo(log: Log, now: Entry) -> PlannedMove | None:
    if now.redo is None:
        return None
    then = log.entry(now.redo)
    step = log.step_to(_after_last_act(log, then) or then)
    return PlannedMove(Redone(), Standing.of(then), then, step)


def move(writer: EntryWriter, to: PlannedMove) -> Written:
    remarks = {"head": to.standing.head, "left": writer.head().number, "step": to.step.number}
    return writer.note(to.record, to.standing, remarks)


def rewind(writer: EntryWriter, where: str | int) -> Written:
    now = writer.standing()
    target = writer.entry_ending_at(writer.points.resolve(where, writer.timeline))
    if target.number == now.head:
        return writer.nothing(f"rewind {where}", {"head": now.head})
    remarks: dict[str, object] = {"head": target.number, "left": now.head}
    if successor := writer.points.newer_version(target, writer.points.head_after(now)):
        remarks["warnings"] = [
            say(
                "Entry {number} is from before a correction, so this takes that back too. "
                "To keep it, undo this and rewind to {successor_number}.",
                *(target.number, successor.number),
            )
        ]
    remarks["left_date"] = writer.reader.calendar.text(now.day)
    return writer.note(Rewound(point=str(where)), Standing(target.number, now.number), remarks)


def tag(
    writer: EntryWriter, name: str, where: Where, report: dict[str, bool | int | str] | None = None
) -> Written:
    point = writer.points.resolve(where, writer.timeline)
    record = Tagged(
        name=_free_name(writer, name), entry=point.entry.number, day=point.day, report=report
    )
    remarks = {"tag": record.name, "tagged": writer.reader.calendar.text(point.day)}
    return writer.note(record, remarks=remarks, topic=NAMES)


def fork(writer: EntryWriter, name: str, where: Where) -> Written:
    name = _free_name(writer, name)
    point = writer.points.resolve(where, writer.timeline)
    on_own_line = writer.reader.log.line(writer.head()).has(point.entry)
    source = writer.timeline if on_own_line else point.entry.timeline
    writer = replace(writer, timeline=name)
    head = writer.entry_ending_at(point).number
    return writer.note(Forked(name=name, source=source), Standing(head), {"head": head}, NAMES)


def switch(writer: EntryWriter, name: str) -> Written:
    name = writer.points.timeline(name)
    return replace(writer, timeline=name).note(Switched(name=name), topic=SWITCHES)


def archive(writer: EntryWriter, name: str) -> Written:
    name = writer.points.timeline(name)
    if name == MAIN:
        raise Refused(say("{main} is the first timeline, and cannot be archived.", MAIN))
    if name == writer.points.timeline(None):
        raise Refused(
            say("{name} is the timeline in use.", name),
            say("First {`timeline switch`} to another."),
        )
    if name in writer.points.archived():
        return writer.nothing(f"timeline archive {name}", {"archived": name})
    return writer.note(Archived(name=name), remarks={"archived": name}, topic=NAMES)


def batch(engine: Engine, writer: EntryWriter, source: str, work: Callable[[], Remarks]) -> Written:
    """Do some work, and make whatever it writes one step for `undo` on each timeline."""
    before = {name: writer.points.standing(name) for name in writer.points.timelines()}
    with engine.batching() as receipts:
        remarks = work()
    entries = [receipt.entry for receipt in receipts if receipt.entry is not None]
    if not entries:
        return writer.nothing(f"run {source}", remarks | {"entries": []})

    def standing_after(name: str) -> Standing | None:
        head = writer.points.standing(name).head
        if name not in before:
            return None
        # A run that ends where it began leaves no step to undo.
        stayed = head == before[name].head
        return Standing.of(before[name]) if stayed else Standing(head, before[name].number)

    record, closing = BatchEnded(source=printable(source)), engine.timeline
    for name in dict.fromkeys(receipt.timeline for receipt in receipts):
        if name != closing:
            replace(writer.midway(), timeline=name).note(record, standing_after(name))
    remarks |= {"entry": entries[-1], "entries": entries}
    written = replace(writer, timeline=closing).note(record, standing_after(closing), remarks)
    return replace(written, told=[told for receipt in receipts for told in receipt.told])
