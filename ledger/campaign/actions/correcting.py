"""Changing the past: `correct` and `timeline merge`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from ledger.campaign import Campaign
from ledger.campaign.actions.action import Action
from ledger.campaign.kept_sheets import minding_sheets
from ledger.campaign.receipts import receipt_reply, show_admissions
from ledger.campaign.replies import Reply
from ledger.corrections.correcting import Correction, correct
from ledger.corrections.merging import Merge, merge
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.questions.comparing.asking import show_differences
from ledger.questions.comparing.differences import Difference, Differences
from ledger.questions.event_lines import MOST_LINES
from ledger.rules.command import Command, assignments
from ledger.rules.fields import a_command, doc, from_file
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.wording import counted

_OF_AN_ENTRY = re.compile(r"([0-9]{1,19}):(.+)", re.DOTALL)
# A key is tied to these fields, in this order. A flag counts only if it is given, so that the key
# of an older release still matches.
_OF_A_CORRECTION = (
    "at changes drop insert also_drop also_amend",
    "keep_outcomes drop_conflicts refight",
)
_OF_A_MERGE = "source also_drop also_amend keep_outcomes drop_conflicts", "refight"


def _request(asked: object, fields: str, flags: str) -> dict[str, object]:
    given = [*fields.split(), *(flag for flag in flags.split() if getattr(asked, flag))]
    return {field: getattr(asked, field) for field in given}


def corrected(engine: Engine, asked: Correction, how: How) -> Receipt:
    request = ("correct", _request(asked, *_OF_A_CORRECTION), asked.insert and asked.insert.kind)
    act = partial(correct, engine, asked=asked, previewing=how.get("dry_run", False))
    return engine.write(request, minding_sheets(engine, act), **how)


def merged(engine: Engine, asked: Merge, how: How) -> Receipt:
    act = partial(merge, engine, asked=asked, previewing=how.get("dry_run", False))
    return engine.write(
        ("merge", _request(asked, *_OF_A_MERGE)), minding_sheets(engine, act), **how
    )


def _show_changes(out: Layout, receipt: Receipt, most: int | None) -> None:
    remarks = receipt.remarks
    if kept := remarks.get("kept"):
        out.line(say("The outcomes of {entries} are kept.", counted(len(kept), "entry", "entries")))
    show_admissions(out, receipt)
    for line in remarks["consequences"][:most]:
        out.line(line, "alarm")
    if most and (more := remarks["consequences"][most:]):
        out.line(say("... and {count:,} more: add {--all}.", len(more)), "alarm")
    differences = Differences(
        **{
            kind: [Difference(**each) for each in found]
            for kind, found in remarks["differences"].items()
        }
    )
    if not show_differences(out, differences, "Before", "After", most):
        out.line(say("Today's units, treasuries and regions are as they were."))
    if not receipt.dry_run:
        decided = sum(new is not None for new in remarks["renumbered"].values())
        out.line(
            say(
                "{entries} decided again. "
                "{`undo`} takes this back, and {--at} {left} shows the old line.",
                counted(decided, "entry", "entries"),
                remarks["left"],
            )
        )


class _Settling(Action):
    also_drop: Annotated[Sequence[int], doc("Drop another entry too.", "ENTRY")] = ()
    also_amend: Annotated[Sequence[str], doc("Change another entry too.", "ENTRY:FIELD=VALUE")] = ()
    keep_outcomes: Annotated[
        bool, doc("Work out the books again, and leave the war as it was.")
    ] = False
    refight: Annotated[
        bool, doc("Decide all outcomes again, even those published or kept before.")
    ] = False
    drop_conflicts: Annotated[bool, doc("Drop every command that is no longer possible.")] = False
    all_: Everything = False

    def _settling(self, *amendments: str) -> dict[str, Any]:
        by_entry: defaultdict[int, list[tuple[str, str]]] = defaultdict(list)
        for text in (*amendments, *self.also_amend):
            if not (found := _OF_AN_ENTRY.fullmatch(text)):
                raise Refused(say('Write {--also-amend ENTRY}:FIELD=VALUE, not "{text}".', text))
            by_entry[int(found[1])] += assignments([found[2]])
        shared = self.model_dump(
            include={"also_drop", "keep_outcomes", "refight", "drop_conflicts"}
        )
        return shared | {"also_amend": dict(by_entry)}

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        def tell(out: Layout) -> None:
            changed = receipt.remarks["head"] != receipt.remarks["left"]
            out.line(self.sentence(receipt), "strong" if changed else "plain")
            if changed:
                _show_changes(out, receipt, None if self.all_ else MOST_LINES)

        return receipt_reply(receipt, tell)


class Correct(_Settling):
    """Fix the past, and play on from there with the same dice.

    FIELD is spelt like the command's flag: men=500, loss=Pikes=20, or for one row of an import
    Pikes.men=500. An empty VALUE brings back the default. 7:men=20 changes entry 7 as well.
    """

    kind = "correct"
    positional = ("entry", "changes")

    entry: Annotated[
        Annotated[str, Field(coerce_numbers_to_str=True)], doc("With --insert, any point.")
    ]
    changes: Annotated[Sequence[str], doc("What it should have said.", "FIELD=VALUE")] = ()
    drop: Annotated[bool, doc("The entry should never have been.")] = False
    insert: Annotated[
        InstanceOf[Command] | None, a_command("A forgotten command, to follow it.")
    ] = None
    book: Annotated[str | None, from_file("A mended house book, in that entry's place.")] = None

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        entry, own = self.entry, self.changes
        if (first := _OF_AN_ENTRY.fullmatch(entry)) and "=" in entry:
            entry, own = first[1], [first[2], *own]
        others = [text for text in own if _OF_AN_ENTRY.fullmatch(text)]
        changes = assignments(text for text in own if text not in others)
        changes += [] if self.book is None else [("book", self.book)]
        asked = Correction(
            at=entry, changes=changes, drop=self.drop, insert=self.insert, **self._settling(*others)
        )
        return corrected(engine, asked, how)

    def sentence(self, receipt: Receipt) -> str:
        if receipt.remarks["entries"]:
            return say("Correction: {change}.", receipt.remarks["change"])
        return say("There is nothing to correct: {change}.", receipt.remarks["change"])


class MergeTimeline(_Settling):
    """Bring a what-if's commands into the timeline in use, in order of game date."""

    kind = "timeline merge"
    positional = ("source",)

    source: Annotated[str, doc("The timeline to bring in.")]

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        return merged(engine, Merge(source=self.source, **self._settling()), how)

    def sentence(self, receipt: Receipt) -> str:
        source, brought = receipt.remarks["source"], len(receipt.remarks["brought"])
        if receipt.remarks["head"] == receipt.remarks["left"]:
            return say("{source} has nothing that {timeline} lacks.", source, receipt.timeline)
        return say(
            "Merge: {entries} of {source} into {timeline}.",
            counted(brought, "entry", "entries"),
            *(source, receipt.timeline),
        )
