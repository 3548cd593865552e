"""Reading the campaign: `status`, `log`, `entry` and `history`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated

import typer

from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Plain, Reading
from ledger.cli.options import (
    Everything,
    UnitId,
    argument,
    flag,
    option,
    unit_reference,
)
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_by_day, tell_line
from ledger.cli.tables import MOST_ROWS, show_status
from ledger.events.battles import CasualtiesTaken
from ledger.events.payday import WagesPaid
from ledger.events.units import Founded
from ledger.reports.history import CorrectionNote, History, HistoryLine
from ledger.reports.journal import EntrySheet, Filter
from ledger.reports.routine import summed_up
from ledger.values.wording import figure
from projections.narration import Happening

looking = typer.Typer()

_ENTRIES_SHOWN = 100
_LONG_RUN_OF_PAYDAYS = 4

AUDITED = "unit or region or army or character"
ThingId = Annotated[int | None, option("N", "The thing with this id, present or gone.", "--id")]
Owner = tuple[str, int | None]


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


def owners(named: Iterable[Owner]) -> dict[Owner, str]:
    """What to call each unit whose figures are shown: with its id, if two have had the name."""
    distinct = set(named)
    bearers = Counter(name for name, _ in distinct)
    return {(name, id): f"{name}, id {id}" if bearers[name] > 1 else name for name, id in distinct}


def _changes(line: HistoryLine, kind: str) -> str:
    """An event that makes a thing sets all its fields, and its sentence says what matters."""
    new = isinstance(line.data, Founded) if kind == "unit" else "name" in line.changes
    return ", ".join(
        _change(field.replace("_", " "), old, now)
        for field, (old, now) in line.changes.items()
        if not new or (field == "men" and kind == "unit")
        # An army's averages shift a little with every man who comes or goes.
        if kind == "unit" or figure(old) != figure(now)
    )


def _change(field: str, old: object, new: object) -> str:
    if isinstance(old, list) and isinstance(new, list) and set(old) != set(new):
        gone = [f"-{each}" for each in old if each not in new]
        return " ".join([field, *gone, *(f"+{each}" for each in new if each not in old)])
    return f"{field} {figure(old)} -> {figure(new)}"


def _history_rows(found: History, everything: bool) -> Iterable[tuple[str, str, str, str, str]]:
    lines = found.events
    whose = owners((line.unit, line.unit_id) for line in lines)

    def sameness(line: HistoryLine) -> object:
        alike = isinstance(line.data, WagesPaid) and not everything
        return (line.unit_id, line.text) if alike else id(line)

    for _, run in groupby(lines, sameness):
        alike = list(run)
        if len(alike) >= _LONG_RUN_OF_PAYDAYS:
            first, last = alike[0], alike[-1]
            text = f"{first.text[:-1]} on each of {len(alike)} paydays, up to {last.date}."
            yield str(first.entry), first.date, whose[first.unit, first.unit_id], text, ""
            continue
        for line in alike:
            owner, changes = whose[line.unit, line.unit_id], _changes(line, found.kind)
            text = f"{line.text} [{line.why}]" if line.why else line.text
            yield str(line.entry), line.date, owner, text, changes


@looking.command(cls=Reading)
def history(
    context: typer.Context,
    unit: Annotated[
        str | None, argument("THING", "A unit, a region, an army or a character.", offers=AUDITED)
    ] = None,
    unit_id: ThingId = None,
    own: Annotated[bool, flag("--own", "Leave out the units that it came from.")] = False,
    everything: Everything = False,
) -> Reply:
    """Show the history of a unit, a region, an army or a character."""
    call = Invocation.of(context)
    found = call.campaign.history(unit_reference(unit, unit_id), call.at, own=own)

    def show(screen: Screen) -> None:
        screen.line(f"The history of {found.name}", "strong")
        table = [("Entry", "Date", "Whose", "What happened", "Changes")]
        table += _history_rows(found, everything)
        mixed = any(line.inherited for line in found.events)
        headings, *rows = (row if mixed else row[:2] + row[3:] for row in table)
        screen.table(headings, rows)
        show_corrections(screen, found.corrections)
        if any(isinstance(line.data, CasualtiesTaken) for line in found.events):
            screen.line("`battle show NAME --rolls` opens a battle.", "faint")
        for kind, other in found.namesakes.items():
            screen.line(f"This is the {found.kind}. For the {kind}, give --id {other}.", "faint")

    return Reply(found, show)
