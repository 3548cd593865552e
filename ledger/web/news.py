"""What the page after a form says that it did, and what a preview says that it would."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.campaign import Campaign
from ledger.corrections.answers import Admission, admissions
from ledger.engine.receipts import Receipt
from ledger.questions.routine import summed_up
from ledger.rules.command import Remarks
from ledger.rules.upkeep.payday import Shortfall
from ledger.values.languages import Language
from ledger.values.messages import joined, listed, say
from ledger.web.messages import command_html

_MOST_LINES, _MOST_ROLLS = 8, 12


@dataclass(frozen=True)
class News:
    headline: str
    # The command that it is about, as the log spells it.
    command: str | None = None
    # Each with whether it is alarming. Those come first.
    lines: tuple[tuple[str, bool], ...] = ()
    more: int = 0
    entry: int | None = None
    # Of a preview, so that the GM can throw them instead.
    rolls: tuple[str, ...] = ()
    admissions: Sequence[Admission] = ()


def admitted(remarks: Remarks, language: Language) -> list[Admission]:
    return admissions(remarks, lambda command: command_html(command, 160, language).striptags())


def _headline(campaign: Campaign, receipt: Receipt) -> tuple[str, str | None]:
    if receipt.dry_run:
        return say("What would happen"), None
    if receipt.entry is None:
        return say("Nothing changed."), None
    if not receipt.in_effect:
        return say("This was done already, and has been taken back since."), None
    entry = campaign.entry_sheet(receipt.entry)
    if step := receipt.remarks.get("step"):
        done = say("Undone:") if entry.command == "undo" else say("Redone:")
        return done, campaign.entry_sheet(step).command
    if "renumbered" in receipt.remarks:
        if "brought" in receipt.remarks:
            return say("Merged. Undo takes it back."), entry.command
        return say("Corrected. Undo takes it back."), entry.command
    return say("Done:"), entry.command


def _alarms(receipt: Receipt) -> list[str]:
    remarks = receipt.remarks
    alarms = [*receipt.warnings, *remarks.get("consequences", ())]
    if shortfalls := remarks.get("shortfalls"):
        alarms.append(say("The clock has stopped before a payday that cannot be met."))
        alarms += (str(Shortfall(**each)) for each in shortfalls)
    if missing := remarks.get("waiting_for"):
        alarms.append(say("The clock waits for the orders of {missing}.", listed(missing)))
    return alarms


def news_of(
    campaign: Campaign, receipt: Receipt, language: Language, headline: str | None = None
) -> News:
    events = [] if "renumbered" in receipt.remarks else receipt.events
    told = list(summed_up(events)) or [(event, event.text) for event in events]
    lines = [(alarm, True) for alarm in _alarms(receipt)]
    for event, text in told:
        dated = text if event.date == receipt.date else joined([event.date, text])
        lines.append((dated, event.alarming))
    lines.sort(key=lambda line: not line[1])
    said, command = (headline, None) if headline else _headline(campaign, receipt)
    more = max(0, len(lines) - _MOST_LINES)
    rolls = {
        roll.key: str(roll) for event in events if receipt.dry_run for roll in event.data.dice()
    }
    shown = tuple(rolls.values())[:_MOST_ROLLS]
    return News(
        said,
        command,
        tuple(lines[:_MOST_LINES]),
        more,
        receipt.entry,
        shown,
        admitted(receipt.remarks, language),
    )
