"""Changing the past from a form: an entry filled in, and the later ones that stand in the way."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypedDict

from fastapi import Response

from ledger.corrections.conflicts import NoLongerPossible
from ledger.corrections.published import ChangesPublished
from ledger.engine.receipts import How, Receipt
from ledger.rules.command import Changes, Command, Remarks
from ledger.rules.fields import TELL
from ledger.values.errors import Refused
from ledger.values.messages import plural, say
from ledger.values.names import searchable
from ledger.web.context import Form, RequestContext
from ledger.web.fields import (
    FormField,
    changes_between,
    fields_of,
    if_untouched,
    rows_of,
    rows_sent,
)
from ledger.web.numbers import as_number, is_number, plain_digits
from ledger.web.writes import finished, how_of, previewed, redrawn

# An import has a box for every cell, and shows only so many of them at once.
MOST_CELLS = 240
_SETTLE, _CELL = "settle.", "cell."


@dataclass(frozen=True)
class FilledIn:
    """An entry's command in its own form, or else the cells that it can be amended by."""

    fields: list[FormField]
    # Each with its box's name, its label and its text.
    cells: list[tuple[str, str, str]]
    all_cells: int


@dataclass(frozen=True)
class Obstacle:
    entry: int
    command: str
    # Why it is impossible. One that the form has settled has none.
    reason: str | None
    choice: str
    form: FilledIn | None


@dataclass(frozen=True)
class Way:
    """One of the two things that can become of later outcomes, and what it would come to."""

    flag: str
    title: str
    meaning: str
    remarks: Remarks | None = None
    refusal: Refused | None = None


_WAYS = (
    Way(
        "keep_outcomes",
        say("Keep the outcomes"),
        say("The books are worked out again. The war stays as it was played."),
    ),
    Way("refight", say("Refight"), say("All that followed is decided again, with the same dice.")),
)


class Settled(TypedDict):
    also_drop: list[int]
    also_amend: dict[int, Changes]
    keep_outcomes: bool
    refight: bool
    drop_conflicts: bool


def _cells_of(command: Command) -> Changes | None:
    cells = command.amendable()
    return cells if cells is None or command.tell is None else [*cells, (TELL, command.tell)]


def filled_in(
    context: RequestContext, entry: int, prefix: str = "", *, find: str = "", sent: bool = False
) -> FilledIn | None:
    """With `sent`, its boxes keep what was typed into them."""
    if (command := context.campaign.command_of(entry)) is None:
        return None
    if (cells := _cells_of(command)) is None:
        model = type(command)
        rows = rows_sent(model, context.visit, prefix) if sent else rows_of(command)
        return FilledIn(fields_of(context, model, rows, at=str(entry), prefix=prefix), [], 0)
    form, wanted = context.visit.form, searchable(find)
    shown = [cell for cell in cells if wanted in searchable(cell[0])][:MOST_CELLS]
    boxes = [(prefix + _CELL + name, name, text) for name, text in shown]
    filled = [(box, name, form.get(box, as_number(text))) for box, name, text in boxes]
    return FilledIn([], filled, len(cells))


def changes_sent(context: RequestContext, entry: int, prefix: str = "") -> Changes:
    if (command := context.campaign.command_of(entry)) is None:
        raise Refused(say("Entry {entry} is a record, and has nothing to change.", entry))
    if (cells := _cells_of(command)) is None:
        model = type(command)
        old = if_untouched(model, rows_of(command), context.visit.form)
        return changes_between(model, old, rows_sent(model, context.visit, prefix))
    form = context.visit.form
    typed = [
        (name, old, plain_digits(new, form) if new and (is_number(old) or not old) else new)
        for name, old in cells
        for new in [form.get(prefix + _CELL + name)]
    ]
    return [(name, new) for name, old, new in typed if new is not None and new != old]


def _choices(form: Form) -> dict[int, str]:
    named = ((name.removeprefix(_SETTLE), form[name]) for name in form if name.startswith(_SETTLE))
    return {int(entry): choice for entry, choice in named if entry.isdecimal() and len(entry) < 19}


def _settled(context: RequestContext) -> Settled:
    form = context.visit.form
    choices = _choices(form).items()
    return {
        "also_drop": [entry for entry, choice in choices if choice == "drop"],
        "also_amend": {
            entry: changes
            for entry, choice in choices
            if choice == "amend" and (changes := changes_sent(context, entry, f"{entry}:"))
        },
        "keep_outcomes": bool(form.get("keep_outcomes")),
        "refight": bool(form.get("refight")),
        "drop_conflicts": bool(form.get("drop_conflicts")),
    }


def _obstacles(context: RequestContext, error: NoLongerPossible | None = None) -> list[Obstacle]:
    choices = _choices(context.visit.form)
    reasons = {each.entry: each.reason for each in error.conflicts} if error else {}
    return [
        Obstacle(
            entry,
            context.campaign.entry_sheet(entry).command,
            reasons.get(entry),
            choices.get(entry, "amend"),
            filled_in(context, entry, f"{entry}:", sent=entry in choices),
        )
        for entry in sorted({*choices, *reasons})
    ]


Change = Callable[[Settled, How], Receipt]


def _ways(change: Change, settled: Settled) -> list[Way]:
    def tried(way: Way) -> Way:
        keeps = way.flag == "keep_outcomes"
        try:
            chosen = settled | {"keep_outcomes": keeps, "refight": not keeps}
            return replace(way, remarks=change(chosen, {"dry_run": True}).remarks)
        except Refused as refusal:
            return replace(way, refusal=refusal)

    return list(map(tried, _WAYS))


def rewritten(context: RequestContext, change: Change) -> Response:
    """A correction, an insertion or a merge: its preview, what it asks, or the page after it."""
    settled = _settled(context)
    asking = partial(redrawn, context, "obstacles", refused_in="rewritten")
    try:
        receipt = change(settled, how_of(context.visit.form))
    except NoLongerPossible as error:
        count = len(error.conflicts)
        cause = plural(
            count,
            "{count:,} later entry would no longer be possible.",
            "{count:,} later entries would no longer be possible.",
            count,
        )
        refusal = Refused(cause, say("Nothing was written."))
        ways = _ways(change, settled)
        # Keeping the outcomes may be just what makes those entries possible.
        ways = [] if all(way.refusal for way in ways) else ways
        return asking(refusal, obstacles=_obstacles(context, error), ways=ways)
    except ChangesPublished as error:
        count = len(error.changed_outcomes)
        cause = plural(
            count,
            "This would change {count:,} outcome that you have published.",
            "This would change {count:,} outcomes that you have published.",
            count,
        )
        refusal = Refused(cause, say("Choose a way."))
        return asking(refusal, obstacles=_obstacles(context), ways=_ways(change, settled))
    remarks = receipt.remarks
    if receipt.dry_run:
        ways = _ways(change, settled) if remarks["changed_outcomes"] or remarks["kept"] else []
        return previewed(context, "rewritten", error=None, remarks=remarks, ways=ways)
    unchanged = remarks["head"] == remarks["left"]
    return finished(context, receipt, say("Nothing had to be changed.") if unchanged else None)
