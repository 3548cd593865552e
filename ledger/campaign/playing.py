"""Giving commands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Unpack

from ledger import files
from ledger.campaign.base import Base, File
from ledger.engine import heads
from ledger.engine.pen import Pen, Written
from ledger.engine.receipts import How, Receipt
from ledger.rules.command import Command, Remarks


class Playing(Base):
    def execute(self, command: Command, **how: Unpack[How]) -> Receipt:
        """Give one of the commands in `ledger.commands`."""
        return self._engine.write((command.kind, command), lambda pen: pen.play(command), **how)

    def submit_orders(self, file: File, **how: Unpack[How]) -> Receipt:
        from ledger.commands import SubmitOrders

        return self.execute(SubmitOrders(sheet=files.text.read_text(Path(file))), **how)

    def _execute_together(self, *commands: Command) -> None:
        with self._engine.together():
            for command in commands:
                self.execute(command)

    def import_file(
        self, file: File, options: files.forms.ImportOptions | None = None, **how: Unpack[How]
    ) -> Receipt:
        """Units, characters or battle results from CSV, TSV or xlsx; or a GCS sheet."""
        engine, options = self._engine, options or files.forms.ImportOptions()
        importer, other_worksheets = files.imports.read_import(
            Path(file), options, engine.world().house_rules
        )
        request, ignored = (
            (
                "import",
                importer.table.header,
                importer.table.rows,
                files.forms.identity_of(options),
            ),
            {"ignored_sheets": other_worksheets},
        )

        def act(pen: Pen) -> Written:
            if not isinstance(importer, files.battle_results.BattleImport):
                command, remarks = importer.plan(pen.world())
                return pen.play(command, remarks | ignored)
            play = partial(importer.play, pen.world, self._execute_together)
            return heads.batch(engine, pen, importer.table.source, lambda: play() | ignored)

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

        return engine.write(request, lambda pen: heads.batch(engine, pen, name, unremarked), **how)

    def import_scenario(self, file: File, **how: Unpack[How]) -> Receipt:
        """Each thing in it gets an entry of its own, and all are one transaction and one undo."""
        scenario = files.scenarios.Scenario(Path(file))
        engine = self._engine
        work = partial(
            scenario.play, self.execute, lambda: engine.world().house_rules, engine.progress
        )
        return self.batch(scenario.source, work, script=scenario.text, **how)
