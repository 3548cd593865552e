"""What an answer must own up to when the past has changed, for a terminal and a page alike."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.corrections.changed_outcomes import ChangedOutcome
from ledger.rules.command import Remarks
from ledger.values.messages import joined, listed, say
from ledger.values.wording import counted


class Admission(NamedTuple):
    title: str
    lines: list[str]


def admissions(remarks: Remarks, worded: Callable[[str], str] = str) -> list[Admission]:
    """Changed outcomes, drops, cuts and rulings in the way. An old answer may lack some.

    `worded` shows a command that is spelt as on the command line.
    """
    changed = [ChangedOutcome(**each) for each in remarks.get("changed_outcomes", ())]
    changed.sort(key=lambda each: not each.published)
    dropped = remarks.get("conflicts", ())
    cuts = dict.fromkeys(joined([cut["date"], cut["text"]]) for cut in remarks.get("cuts", ()))
    found = [
        Admission(
            say("This changes {outcomes}.", counted(len(changed), "outcome", "outcomes")),
            list(map(str, changed)),
        ),
        Admission(
            say("Dropped, as no longer possible:"),
            [
                say(
                    "Entry {entry} ({worded}): {reason}.",
                    *(each["entry"], worded(each["command"]), each["reason"]),
                )
                for each in dropped
            ],
        ),
        Admission(say("Kept outcomes that no longer fit:"), list(cuts)),
        Admission(
            say("Later rulings that set a value anew:"),
            [
                say(
                    "Entry {was_entry} ({worded}) sets {fields}, so the change stops there.",
                    *(each["was_entry"], worded(each["command"])),
                    listed(field.replace("_", " ") for field in each["fields"]),
                )
                for each in remarks.get("overruled", ())
            ],
        ),
    ]
    return [each for each in found if each.lines]
