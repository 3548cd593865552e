"""Order sheets, as the GM hands them in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Unpack

from ledger import files, rules
from ledger.campaign.base import File, Ref
from ledger.campaign.commands import Commands
from ledger.engine import heads
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt
from ledger.rules.command import Remarks
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import printable
from projections.visibility import GM, Viewer


def sheet_text(source: File | BinaryIO) -> str:
    if isinstance(source, str | PathLike):
        return files.text.read_text(Path(source))
    return files.text.read_stream(source)


def _sheets_in(source: File | BinaryIO) -> list[File | BinaryIO]:
    """Of a folder, the files that are directly in it and not hidden."""
    if not (isinstance(source, str | PathLike) and Path(source).is_dir()):
        return [source]
    try:
        paths = sorted(Path(source).iterdir())
    except OSError as error:
        raise files.text.unreadable(Path(source), error) from error
    return [path for path in paths if path.is_file() and not path.name.startswith(".")]


def _texts(sources: Iterable[File | BinaryIO]) -> dict[str, str | Refused]:
    sheets = [sheet for source in sources for sheet in _sheets_in(source)]
    most = limits.SHEETS_AT_ONCE
    if not 0 < len(sheets) <= most:
        raise Refused(
            say("There are {count:,} files there.", len(sheets)),
            say("Give from 1 to {most} order sheets.", most),
        )
    texts: dict[str, str | Refused] = {}
    for sheet in dict.fromkeys(sheets):
        name = printable(str(Path(sheet))) if isinstance(sheet, str | PathLike) else "-"
        try:
            texts[name] = sheet_text(sheet)
        except Refused as refusal:
            texts[name] = refusal
    return texts


class GivenOrders(Commands):
    def submit_orders(
        self,
        file: File | BinaryIO,
        *,
        faction: Ref | None = None,
        partial: bool = False,
        **how: Unpack[How],
    ) -> Receipt:
        """Hand in the order sheet that a file holds, in place of any earlier one."""
        sheets = self._engine.games.order_sheets
        return self.execute(sheets.submission(sheet_text(file), faction, partial), **how)

    def submit_sheets(
        self,
        *sources: File | BinaryIO,
        faction: Ref | None = None,
        partial: bool = False,
        **how: Unpack[How],
    ) -> Receipt:
        """Hand in the good sheets among some files and folders, as one transaction and one undo."""
        engine, texts = self._engine, _texts(sources)
        request = ("orders submit", list(map(str, texts.values())), faction, partial)

        def work() -> Remarks:
            return engine.games.order_sheets.hand_in(
                texts, engine.world, lambda sheet: self.execute(sheet).warnings, faction, partial
            )

        return engine.write(
            request, lambda writer: heads.batch(engine, writer, "order sheets", work), **how
        )

    def draft_orders(
        self, text: str, at: Where = None, *, faction: Ref | None = None, subject: str = ""
    ) -> rules.sheet_readings.DraftSheet:
        """A sheet's text line by line, with the orders that are still open to one subject.

        With a faction, it tells nothing of any other, whatever the sheet says of itself.
        """
        world = self._engine.world(at)
        writer = None if faction is None else world.factions.find(faction)
        sheets = self._engine.games.order_sheets
        draft = sheets.draft(world, text, writer, subject)
        whose = draft.check.faction and world.factions.find(draft.check.faction)
        return replace(draft, replaces=bool(whose and sheets.standing(world, whose.id) is not None))

    def unanswered_specials(self, at: Where = None) -> list[rules.order_sheets.SpecialAction]:
        """The special actions that wait for the GM, those of past turns first."""
        return self._engine.games.order_sheets.unanswered(self._engine.world(at))

    def missing_sheets(self, at: Where = None) -> list[str]:
        """The factions whose sheets this turn still waits for."""
        return rules.clock.awaited(self._engine.world(at))

    def planned_marches(
        self, viewer: Viewer = GM, at: Where = None
    ) -> list[rules.sheet_readings.PlannedMarch]:
        """The marches in the sheets that are in, as far as a reader may see them."""
        return self._engine.games.order_sheets.marches(self._engine.world(at), viewer)
