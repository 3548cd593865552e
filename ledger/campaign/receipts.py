"""The reply to a writing command."""

from collections.abc import Callable
from typing import Any

from ledger import corrections
from ledger.campaign.replies import Reply
from ledger.engine.receipts import Receipt
from ledger.engine.records import MAIN
from ledger.questions.event_lines import tell_briefly
from ledger.rules.layout import Layout
from ledger.rules.upkeep.payday import Shortfall
from ledger.values.messages import listed, say

_MOST_WARNINGS = 10


def receipt_document(receipt: Receipt) -> dict[str, Any]:
    return {
        "entry": receipt.entry,
        "timeline": receipt.timeline,
        "date": receipt.date,
        "dry_run": receipt.dry_run,
        "repeated": receipt.repeated,
        "in_effect": receipt.in_effect,
        "warnings": [],
        **receipt.remarks,
        "events": receipt.happenings(),
    }


def closing_line(receipt: Receipt) -> str:
    where = "" if receipt.timeline == MAIN else say(" on the timeline {timeline}", receipt.timeline)
    if receipt.repeated:
        effect = "" if receipt.in_effect else say(", and has been taken back since")
        return say(
            "This was done already, in entry {entry}{where}{effect}. Nothing was written.",
            *(receipt.entry, where, effect),
        )
    if receipt.dry_run:
        return say("A dry run{where}: nothing was written.", where)
    if receipt.entry is None:
        return say("Nothing was written. The date{where} is still {date}.", where, receipt.date)
    return say("Entry {entry}{where}. The date is {date}.", receipt.entry, where, receipt.date)


def receipt_reply(receipt: Receipt, tell: Callable[[Layout], None] | None = None) -> Reply:
    """`tell` stands in for the telling of its events."""

    def show(out: Layout) -> None:
        if tell:
            tell(out)
        else:
            tell_briefly(out, receipt.events)
        if shortfalls := receipt.remarks.get("shortfalls"):
            out.line(say("The clock has stopped before a payday that cannot be met."), "alarm")
            for shortfall in shortfalls:
                out.line(str(Shortfall(**shortfall)), "alarm")
        if missing := receipt.remarks.get("waiting_for"):
            out.line(say("The clock waits for the orders of {missing}.", listed(missing)), "alarm")
        out.line(closing_line(receipt), "faint")

    return Reply(receipt_document(receipt), show, warnings=_few(receipt.warnings))


def said(receipt: Receipt, sentence: str) -> Reply:
    """For a command with no events. The sentence is left out if there was nothing to do."""

    def tell(out: Layout) -> None:
        if receipt.entry is not None or receipt.dry_run:
            out.line(sentence)
            show_admissions(out, receipt)

    return receipt_reply(receipt, tell)


def show_admissions(out: Layout, receipt: Receipt) -> None:
    """All of them, since what has been written cannot be asked again with --all."""
    if "changed_outcomes" in receipt.remarks:
        for title, lines in corrections.answers.admissions(receipt.remarks):
            out.line(title, "strong")
            for line in lines:
                out.line(line, "alarm")


def _few(warnings: list[str]) -> list[str]:
    if len(warnings) <= _MOST_WARNINGS:
        return warnings
    return [
        *warnings[:_MOST_WARNINGS],
        say("{count:,} more are in {--json}.", len(warnings) - _MOST_WARNINGS),
    ]
