"""Keeping a campaign safe: `verify`, `rebuild`, `backup`, `export`, `restore` and `recover`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.campaign import Campaign
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Alone, Copying, Plain, Reading
from ledger.cli.options import argument, option
from ledger.cli.screen import Screen
from ledger.engine.restoring import Restored
from ledger.values.wording import counted, listed

keeping = typer.Typer()

NewFile = Annotated[Path, argument("PATH")]


def _size(entries: int, events: int) -> str:
    return f"{counted(entries, 'entry', 'entries')} and {counted(events, 'event')}"


def _saying(document: object, sentence: str) -> Reply:
    return Reply(document, lambda screen: screen.line(sentence))


@keeping.command(cls=Plain)
def verify(context: typer.Context) -> Reply:
    """Check the log's hashes, and the caches against the log."""
    verdict = Invocation.of(context).campaign.verify()

    def show(screen: Screen) -> None:
        if verdict.ok:
            screen.line(f"All is well: {_size(verdict.entries, verdict.events)} are as written.")
            screen.line(f"The last hash is {verdict.hash}.", "faint")
        for problem in verdict.problems:
            screen.line(problem, "alarm")

    return Reply(verdict, show, exit_code=int(not verdict.ok), warnings=verdict.warnings)


@keeping.command(cls=Plain)
def rebuild(context: typer.Context) -> Reply:
    """Make the snapshots and the index again from the log."""
    rebuilt = Invocation.of(context).campaign.rebuild()
    return _saying(rebuilt, f"Rebuilt the caches from {_size(rebuilt.entries, rebuilt.events)}.")


@keeping.command(cls=Alone)
def backup(context: typer.Context, path: NewFile) -> Reply:
    """Copy the campaign to a new file, even while it is in use."""
    call = Invocation.of(context)
    call.campaign.backup(path)
    call.written_file = path
    return _saying({"path": str(path)}, f"Backed up to {path}, which opens as it is.")


@keeping.command(cls=Reading)
def export(
    context: typer.Context,
    path: NewFile,
    form: Annotated[
        Literal["jsonl", "csv", "xlsx", "journal"] | None,
        typer.Option("--format", help="By default, what the path ends in."),
    ] = None,
    what: Annotated[
        list[str] | None,
        option("TABLE", "roster, treasury or history. By default the roster, or in xlsx all."),
    ] = None,
    unit: Annotated[str | None, option("UNIT", "Only this unit's rows.", "--unit")] = None,
    faction: Annotated[str | None, option("FACTION", "Only this faction's.", "--faction")] = None,
) -> Reply:
    """Write tables, a journal for hledger, or as jsonl the whole campaign with its dice seed."""
    call, ending = Invocation.of(context), path.suffix.lower().lstrip(".")
    if (form or ending) in ("csv", "xlsx"):
        done = call.campaign.export_tables(
            path,
            what or (),
            call.at,
            workbook=(form or ending) == "xlsx",
            unit=unit,
            faction=faction,
        )
        call.written_file = path
        return _saying(
            done, f"Exported {counted(done.rows, 'row')} of {listed(done.tables)} to {path}."
        )
    if (form or ending) == "journal":
        if what or unit:
            raise typer.BadParameter("a journal holds whole books, and takes only --faction.")
        done = call.campaign.export_journal(path, call.at, faction=faction)
        call.written_file = path
        return _saying(done, f"Exported {counted(done.rows, 'transaction')} to {path}.")
    if not form and ending != "jsonl":
        raise typer.BadParameter("give --format jsonl, csv, xlsx or journal.")
    if what or unit or faction or call.at:
        raise typer.BadParameter("jsonl holds the whole campaign, and takes no filter.")
    exported = call.campaign.export_jsonl(path)
    call.written_file = path
    return _saying(exported, f"Exported {_size(exported.entries, exported.events)} to {path}.")


def _made(restored: Restored, call: Invocation) -> str:
    size = f"{_size(restored.entries, restored.events)}, up to {restored.date}"
    if call.how.get("dry_run"):
        return f"A dry run: {restored.campaign} would have {size}."
    return f"{restored.campaign} now has {size}."


@keeping.command(cls=Copying)
def restore(context: typer.Context, file: Annotated[Path, argument("FILE")]) -> Reply:
    """Make a new campaign from an export or a backup."""
    call = Invocation.of(context)
    dry_run = call.how.get("dry_run", False)
    restored = Campaign.restore(file, call.location, dry_run=dry_run, progress=call.progress)
    return _saying(restored, _made(restored, call))


@keeping.command(cls=Copying)
def recover(
    context: typer.Context,
    path: Annotated[str, argument("PATH", "Where the new campaign goes.")],
    seed: Annotated[str | None, option("TEXT", "The dice seed, if the file has lost it.")] = None,
) -> Reply:
    """Save what is readable of a damaged file into a new one."""
    call = Invocation.of(context)
    dry_run = call.how.get("dry_run", False)
    found = Campaign.recover(
        call.location, path, seed=seed, dry_run=dry_run, progress=call.progress
    )

    def show(screen: Screen) -> None:
        screen.line(_made(found, call))
        screen.line(
            f"The last good entry is {found.last_good_entry} ({found.last_good_command}), "
            f"written {found.last_good_recorded_at}."
        )
        if found.entries_lost is None:
            screen.line("The file no longer says whether more entries followed.", "alarm")
        elif found.entries_lost:
            lost = counted(found.entries_lost, "later entry", "later entries")
            screen.line(f"{lost} could not be saved. A backup may have more.", "alarm")

    return Reply(found, show)
