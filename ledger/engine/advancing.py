"""An advance in which factions write their own sheets: several entries, and one step for undo."""

from __future__ import annotations

from dataclasses import replace

from ledger import rules
from ledger.engine.records import BatchEnded
from ledger.engine.writer import EntryWriter, Standing, Written
from ledger.rules.references import Binding


def advance(writer: EntryWriter, asked: rules.clock.Advance) -> Written:
    world = writer.world()
    whole, before, midway = (
        asked.bound(Binding(world, world.last_id)),
        writer.standing(),
        writer.midway(),
    )
    parts: list[Written] = []
    whole.lead_up(writer.world, lambda command: parts.append(midway.play(command)))
    if not (entries := [part.entry.number for part in parts if part.entry]):
        return writer.play(whole)
    if whole.moves_the_clock(writer.world()):
        last = writer.play(whole, {"earlier_entries": entries}, undo=before.number)
    else:
        # The last stretch, which would have carried the GM's words, is never reached.
        if whole.tell:
            parts.append(midway.play(rules.narrating.Narrate(text=whole.tell)))
            entries.append(writer.head().number)
        remarks = whole.remarks(writer.world()) | {"entry": entries[-1], "entries": entries}
        standing = Standing(writer.head().number, before.number)
        last = writer.note(BatchEnded(source=whole.kind), standing, remarks)
    return replace(last, told=[told for part in (*parts, last) for told in part.told])
