"""Keeping a campaign safe: `rebuild`, `backup`, `export`, `restore` and `recover`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from ledger.campaign import Campaign
from ledger.campaign.asking import size_of
from ledger.campaign.replies import with_its_timeline
from ledger.cli.invocation import Invocation, Reply, Tool, saying
from ledger.engine.restoring import Restored
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.references import FactionRef, UnitRef
from ledger.values.messages import listed, say
from ledger.values.wording import counted

NewFile = Annotated[Path, doc("A file that is not there yet.")]


class Rebuild(Tool):
    """Make the snapshots and the index again from the log."""

    kind = "rebuild"
    scriptable = True

    def run(self, call: Invocation) -> Reply:
        rebuilt = call.campaign.rebuild()
        return saying(
            rebuilt,
            say("Rebuilt the caches from {size}.", size_of(rebuilt.entries, rebuilt.events)),
        )


class BackUp(Tool):
    """Copy the campaign to a new file, even while it is in use."""

    kind = "backup"
    positional = ("path",)

    path: NewFile

    def run(self, call: Invocation) -> Reply:
        call.campaign.backup(self.path)
        call.written_file = self.path
        return saying(
            {"path": str(self.path)}, say("Backed up to {path}, which opens as it is.", self.path)
        )


class Export(Tool):
    """Write tables, a journal for hledger, or as jsonl the whole campaign with its dice seed."""

    kind = "export"
    positional = ("path",)
    shared = ("at",)
    scriptable = True

    path: NewFile
    format: Annotated[
        Literal["jsonl", "csv", "xlsx", "journal"] | None, doc("By default, what the path ends in.")
    ] = None
    what: Annotated[
        Sequence[str],
        doc("roster, treasury or history. By default the roster, or in xlsx all.", "TABLE"),
    ] = ()
    unit: Annotated[UnitRef | None, doc("Only this unit's rows.")] = None
    faction: Annotated[FactionRef | None, doc("Only this faction's.")] = None

    def run(self, call: Invocation) -> Reply:
        reply = self._write(call, self.format or self.path.suffix.lower().lstrip("."))
        call.written_file = self.path
        return with_its_timeline(reply, call.campaign, call.at)

    def _write(self, call: Invocation, form: str) -> Reply:
        path, what, unit, faction = self.path, self.what, self.unit, self.faction
        if form in ("csv", "xlsx"):
            done = call.campaign.export_tables(
                path, what, call.at, workbook=form == "xlsx", unit=unit, faction=faction
            )
            return saying(
                done,
                say(
                    "Exported {rows} of {tables} to {path}.",
                    counted(done.rows, "row", "rows"),
                    *(listed(done.tables), path),
                ),
            )
        if form == "journal":
            if what or unit:
                raise typer.BadParameter("a journal holds whole books, and takes only --faction.")
            done = call.campaign.export_journal(path, call.at, faction=faction)
            return saying(
                done,
                say(
                    "Exported {transactions} to {path}.",
                    counted(done.rows, "transaction", "transactions"),
                    path,
                ),
            )
        if form != "jsonl":
            raise typer.BadParameter("give --format jsonl, csv, xlsx or journal.")
        if what or unit or faction or call.at:
            raise typer.BadParameter("jsonl holds the whole campaign, and takes no filter.")
        exported = call.campaign.export_jsonl(path)
        return saying(
            exported,
            say("Exported {size} to {path}.", size_of(exported.entries, exported.events), path),
        )


def _made(restored: Restored, call: Invocation) -> str:
    size = say("{size}, up to {date}", size_of(restored.entries, restored.events), restored.date)
    if call.how.get("dry_run"):
        return say("A dry run: {campaign} would have {size}.", restored.campaign, size)
    return say("{campaign} now has {size}.", restored.campaign, size)


class Restore(Tool):
    """Make a new campaign from an export or a backup."""

    kind = "restore"
    positional = ("file",)
    shared = ("dry_run",)

    file: Annotated[Path, doc("The export or the backup.")]

    def run(self, call: Invocation) -> Reply:
        dry_run = call.how.get("dry_run", False)
        restored = Campaign.restore(
            self.file, call.location, dry_run=dry_run, progress=call.progress
        )
        return saying(restored, _made(restored, call))


class Recover(Tool):
    """Save what is readable of a damaged file into a new one."""

    kind = "recover"
    positional = ("path",)
    shared = ("dry_run",)

    path: Annotated[str, doc("Where the new campaign goes.")]
    seed: Annotated[str | None, doc("The dice seed, if the file has lost it.", "TEXT")] = None

    def run(self, call: Invocation) -> Reply:
        dry_run = call.how.get("dry_run", False)
        found = Campaign.recover(
            call.location, self.path, seed=self.seed, dry_run=dry_run, progress=call.progress
        )

        def show(out: Layout) -> None:
            out.line(_made(found, call))
            out.line(
                say(
                    "The last good entry is {last_good_entry} ({last_good_command}), "
                    "written {last_good_recorded_at}.",
                    *(found.last_good_entry, found.last_good_command, found.last_good_recorded_at),
                )
            )
            if found.entries_lost is None:
                out.line(say("The file no longer says whether more entries followed."), "alarm")
            elif found.entries_lost:
                lost = counted(found.entries_lost, "later entry", "later entries")
                out.line(say("{lost} could not be saved. A backup may have more.", lost), "alarm")

        return Reply(found, show)
