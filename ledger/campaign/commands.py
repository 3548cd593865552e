"""Giving commands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Unpack

from ledger import events, files, rules
from ledger.campaign.actions.action import Action
from ledger.campaign.base import Base, File
from ledger.campaign.declarations import every_declared
from ledger.campaign.games import installed_games
from ledger.campaign.kept_sheets import minding_sheets
from ledger.engine import advancing, heads
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.command import Command, Remarks
from ledger.values.errors import Refused
from ledger.values.messages import say


def is_a_world(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".map", ".gz")


class Commands(Base):
    def execute(self, command: Command | Action, **how: Unpack[How]) -> Receipt:
        """Give one of the commands in `ledger.commands`, or carry out one of `actions`."""
        if isinstance(command, Action):
            return command.carry_out(self._engine, how)
        engine, act = self._engine, partial(EntryWriter.play, command=command)
        if isinstance(command, rules.clock.Advance):
            act = partial(advancing.advance, asked=command)
        minded = minding_sheets(engine, act) if command.replaces_a_sheet else act
        return engine.write((command.kind, command), minded, **how)

    @staticmethod
    def commands() -> dict[str, type[Command]]:
        """Every command that `execute` takes, an installed game's too, by its words."""
        return {each.kind: each for each in installed_games().commands if not each.internal}

    @staticmethod
    def actions() -> dict[str, type[Action]]:
        """Every write that is no game command, such as "timeline fork", by its words."""
        return every_declared(Action)

    def _execute_together(self, *commands: Command) -> None:
        with self._engine.together():
            for command in commands:
                self.execute(command)

    def survey(
        self, file: File, options: files.forms.ImportOptions | None = None
    ) -> files.imports.Survey:
        """How `import_file` would take each column of a table, and its unknown words."""
        options = options or files.forms.ImportOptions()
        return files.imports.survey_of(Path(file), options, self._engine.world())

    def import_file(
        self, file: File, options: files.forms.ImportOptions | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Import units, characters or battle results from CSV, TSV or xlsx; or a GCS sheet.

        A .json file is a world from Azgaar's generator, and `values` then changes what is assumed.
        """
        engine, options = self._engine, options or files.forms.ImportOptions()
        if is_a_world(Path(file)):
            return self._import_world(Path(file), options, how)
        importer, other_worksheets = files.imports.read_import(Path(file), options, engine.world())
        request, ignored = (
            (
                "import",
                importer.table.header,
                importer.table.rows,
                files.forms.identity_of(options),
            ),
            {"ignored_sheets": other_worksheets},
        )

        def act(writer: EntryWriter) -> Written:
            if not isinstance(importer, files.battle_results.BattleImport):
                command, remarks = importer.plan(writer.world())
                # The command has all that is needed of them, and its events need the memory.
                importer.forget_rows()
                return writer.play(command, remarks | ignored)
            play = partial(importer.play, writer.world, self._execute_together)
            return heads.batch(engine, writer, importer.table.source, lambda: play() | ignored)

        return engine.write(request, act, **how)

    def batch(
        self, name: str, work: Callable[[], object], *, script: str = "", **how: Unpack[How]
    ) -> Receipt:
        """Run `work` as one transaction and one undo. A key goes by the name and the script."""
        engine = self._engine
        request = ("run", script or name)

        def unremarked() -> Remarks:
            work()
            return {}

        return engine.write(
            request, lambda writer: heads.batch(engine, writer, name, unremarked), **how
        )

    def _import_world(self, path: Path, options: files.forms.ImportOptions, how: How) -> Receipt:
        if options != files.forms.ImportOptions(values=options.values):
            raise Refused(
                say("A world takes only {--set}."), say("The other choices are for a table.")
            )
        engine = self._engine
        war = files.azgaar.war.ImportedWar(path, options.values, engine.world())

        def work() -> Remarks:
            if next(engine.reader.of_types(engine.point(), [events.maps.MapDrawn]), None):
                raise Refused(
                    say("This campaign has a world already."),
                    say("Undo its import, or start another."),
                )
            war.play(self.execute, engine.world, engine.progress)
            return {"assumed": war.assumed}

        request = ("import", war.text, dict(options.values))
        return engine.write(
            request, lambda writer: heads.batch(engine, writer, war.source, work), **how
        )

    def import_scenario(self, file: File, **how: Unpack[How]) -> Receipt:
        """Import a scenario: an entry for each thing, as one transaction and one undo."""
        engine = self._engine
        scenario, text = files.scenarios.read_scenario(Path(file), engine.games)
        work = partial(scenario.play, self.execute, engine.world, engine.progress)
        return self.batch(scenario.source, work, script=text, **how)
