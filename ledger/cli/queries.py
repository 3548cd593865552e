"""Reading the campaign: `status`, `log`, `entry` and `history`."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Plain, Reading
from ledger.cli.options import (
    Everything,
    OptionalUnit,
    UnitId,
    argument,
    flag,
    option,
    unit_reference,
)
from ledger.cli.screen import Screen
from ledger.cli.stories import summed_up, tell_by_day, tell_line
from ledger.cli.tables import MOST_ROWS, show_status
from ledger.events.battles import CasualtiesTaken
from ledger.events.payday import WagesPaid
from ledger.events.units import Founded
from ledger.reports.history import CorrectionNote, HistoryLine
from ledger.reports.journal import EntrySheet, Filter
from ledger.values.wording import figure
from projections.narration import Happening

looking = typer.Typer()

_ENTRIES_SHOWN = 100
_LONG_RUN_OF_PAYDAYS = 4


@looking.command(cls=Reading)
def status(context: typer.Context, everything: Everything = False) -> Reply:
    """Show the date, the treasuries, the units and the map."""
    call = Invocation.of(context)
    sheet = call.campaign.status(call.at)
    return Reply(
        sheet, lambda screen: show_status(screen, sheet, None if everything else MOST_ROWS)
    )


def _head_line(screen: Screen, entry: EntrySheet) -> None:
    was = f" (was {entry.was_entry})" if entry.was_entry else ""
    why = f": {entry.why}" if entry.why else ""
    text = f"{entry.entry}{was}  {entry.command}  [{entry.author}{why}]"
    screen.line(text, "strong" if entry.on_a_line else "faint")


@looking.command(cls=Reading)
def log(
    context: typer.Context,
    unit: Annotated[str | None, option("UNIT", "Only this unit's events.", "--unit")] = None,
    unit_id: UnitId = None,
    faction: Annotated[str | None, option("FACTION", "Only this faction's.", "--faction")] = None,
    types: Annotated[
        list[str] | None, option("TYPE", "An event type, or part of one: wages, siege.", "--type")
    ] = None,
    since: Annotated[str | None, option("DATE", "From this day on.", "--since", "--from")] = None,
    until: Annotated[str | None, option("DATE", "Up to this day.", "--until", "--to")] = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Only the last so many entries.")
    ] = None,
    everything: Everything = False,
) -> Reply:
    """Show who asked for what, and what followed."""
    call = Invocation.of(context)
    chosen = None if unit is None and unit_id is None else unit_reference(unit, unit_id)
    only = Filter(unit=chosen, faction=faction, types=tuple(types or ()), since=since, until=until)
    limit = limit or (None if everything or call.json else _ENTRIES_SHOWN)
    journal = call.campaign.log(only, limit=limit, at=call.at)

    def show(screen: Screen) -> None:
        events: defaultdict[int | None, list[Happening]] = defaultdict(list)
        for happening in journal.events:
            events[happening.entry].append(happening)
        if journal.omitted:
            screen.line(f"... after {journal.omitted:,} earlier entries: add --all.", "faint")
        for entry in journal.entries:
            _head_line(screen, entry)
            if everything or types:
                for happening in events[entry.entry]:
                    tell_line(screen, happening, happening.text, "    ")
            else:
                for happening, text in summed_up(events[entry.entry]):
                    tell_line(screen, happening, text, "    ")
        if not journal.entries:
            screen.line("No event matches.")

    return Reply(journal, show)


@looking.command(cls=Plain)
def entry(context: typer.Context, number: Annotated[int, argument("ENTRY")]) -> Reply:
    """Show one entry, and what has become of it."""
    campaign = Invocation.of(context).campaign
    detail, timeline = campaign.entry(number), campaign.timeline

    def show(screen: Screen) -> None:
        _head_line(screen, detail)
        screen.line(
            f"Written {detail.recorded_at} on {detail.timeline}, by release {detail.release}."
        )
        tell_by_day(screen, detail.events, "    ")
        if detail.now_entry is None:
            screen.line(f"It is not on the timeline {timeline}. See `timeline list`.", "warning")
        elif detail.now_entry != number:
            screen.line(f"On {timeline}, entry {detail.now_entry} has taken its place.", "warning")

    return Reply(detail, show)


def show_corrections(screen: Screen, corrections: Iterable[CorrectionNote]) -> None:
    for note in corrections:
        why = f": {note.why}" if note.why else ""
        screen.line(f"{note.text} [entry {note.entry}, by {note.author}{why}]", "warning")


def _history_rows(lines: list[HistoryLine], everything: bool) -> Iterable[tuple[object, ...]]:
    def sameness(line: HistoryLine) -> object:
        return line.text if isinstance(line.data, WagesPaid) and not everything else id(line)

    for _, run in groupby(lines, sameness):
        alike = list(run)
        if len(alike) >= _LONG_RUN_OF_PAYDAYS:
            first, last = alike[0], alike[-1]
            text = f"{first.text[:-1]} on each of {len(alike)} paydays, up to {last.date}."
            yield str(first.entry), first.date, text, ""
            continue
        for line in alike:
            changes = ", ".join(
                f"{field.replace('_', ' ')} {figure(old)} -> {figure(new)}"
                for field, (old, new) in line.changes.items()
                if field == "men" or not isinstance(line.data, Founded)
            )
            text = f"{line.text} [{line.why}]" if line.why else line.text
            yield str(line.entry), line.date, text, changes


@looking.command(cls=Reading)
def history(
    context: typer.Context,
    unit: OptionalUnit = None,
    unit_id: UnitId = None,
    own: Annotated[bool, flag("--own", "Leave out the units that it came from.")] = False,
    everything: Everything = False,
) -> Reply:
    """Show a unit's history, with values before and after."""
    call = Invocation.of(context)
    found = call.campaign.history(unit_reference(unit, unit_id), call.at, own=own)

    def show(screen: Screen) -> None:
        screen.line(f"The history of {found.name}", "strong")
        rows = _history_rows(found.events, everything)
        screen.table(("Entry", "Date", "What happened", "Changes"), rows)
        show_corrections(screen, found.corrections)
        if any(isinstance(line.data, CasualtiesTaken) for line in found.events):
            screen.line("`battle show NAME --rolls` opens a battle.", "faint")

    return Reply(found, show)
