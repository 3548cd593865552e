"""Last War: states, sieges, order sheets and turns."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Unpack

from ledger import files, reports
from ledger.campaign.base import File, Ref
from ledger.campaign.commands import Commands
from ledger.engine import heads
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt
from ledger.games import last_war
from ledger.games.last_war import events, views
from ledger.rules.command import Remarks
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.model import validated
from ledger.values.names import printable
from projections.visibility import GM, Viewer


def _text(source: File | BinaryIO) -> str:
    if isinstance(source, str | PathLike):
        return files.text.read_text(Path(source))
    if len(data := source.read(limits.FILE_BYTES + 1)) > limits.FILE_BYTES:
        raise Refused(f"The input is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
    return files.text.text_of(data, Path("The input"))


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
    most = last_war.order_batches.MOST_SHEETS
    if not 0 < len(sheets) <= most:
        raise Refused(f"There are {len(sheets):,} files there. Give from 1 to {most} order sheets.")
    texts: dict[str, str | Refused] = {}
    for sheet in dict.fromkeys(sheets):
        name = printable(str(Path(sheet))) if isinstance(sheet, str | PathLike) else "-"
        try:
            texts[name] = _text(sheet)
        except Refused as refusal:
            texts[name] = refusal
    return texts


def submission(
    file: File | BinaryIO, faction: Ref | None = None, partial: bool = False
) -> last_war.order_commands.SubmitOrders:
    fields = {"sheet": _text(file), "faction": faction or 0, "partial": partial or None}
    return validated(last_war.order_commands.SubmitOrders, fields)


class LastWarCalls(Commands):
    def submit_orders(
        self,
        file: File | BinaryIO,
        *,
        faction: Ref | None = None,
        partial: bool = False,
        **how: Unpack[How],
    ) -> Receipt:
        """Hand in the order sheet that a file holds, in place of any earlier one."""
        return self.execute(submission(file, faction, partial), **how)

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
            return last_war.order_batches.hand_in(
                texts, engine.world, lambda sheet: self.execute(sheet).warnings, faction, partial
            )

        return engine.write(
            request, lambda writer: heads.batch(engine, writer, "order sheets", work), **how
        )

    def siege_odds(self, region: Ref, at: Where = None) -> views.states.SiegeOdds:
        """The weights of a siege's next roll."""
        world = self._engine.world(at)
        return views.states.siege_odds_of(world, world.regions.ever(region))

    def state(self, faction: Ref, at: Where = None) -> views.states.StateSheet:
        """A faction's standing, wars and revenue."""
        world = self._engine.world(at)
        return views.states.state_sheet(world, world.factions.ever(faction))

    def routes(self, at: Where = None) -> list[views.states.RouteSheet]:
        """The sea routes."""
        return views.states.route_sheets(self._engine.world(at))

    def rulings(self, at: Where = None) -> list[views.states.RulingSheet]:
        """The modifiers and the verdicts that are in force."""
        return views.states.ruling_sheets(self._engine.world(at))

    def orders_template(self, faction: Ref, at: Where = None) -> views.order_sheets.Template:
        """A blank order sheet, with a faction's armies and what they may do."""
        world = self._engine.world(at)
        return views.order_sheets.template_for(world, world.factions.find(faction))

    def check_orders(
        self, file: File | BinaryIO, at: Where = None, *, faction: Ref | None = None
    ) -> views.order_sheets.SheetCheck:
        """How the order sheet that a file holds is understood, with its faults and its cost."""
        world = self._engine.world(at)
        default = None if faction is None else world.factions.find(faction)
        return views.order_sheets.check_of(world, _text(file), default)

    def draft_orders(
        self, text: str, at: Where = None, *, faction: Ref | None = None, subject: str = ""
    ) -> views.drafts.DraftSheet:
        """A sheet's text line by line, with the orders that are still open to one subject.

        With a faction, it tells nothing of any other, whatever the sheet says of itself.
        """
        world = self._engine.world(at)
        writer = None if faction is None else world.factions.find(faction)
        return views.drafts.draft_of(world, text, writer, subject)

    def planned_marches(
        self, viewer: Viewer = GM, at: Where = None
    ) -> list[views.drafts.PlannedMarch]:
        """The marches in the sheets that are in, as far as a reader may see them."""
        return views.drafts.given_marches(self._engine.world(at), viewer)

    def turn_status(self, at: Where = None) -> views.order_sheets.TurnStatus:
        """Whose orders are in, and who is missing."""
        return views.order_sheets.turn_status_of(self._engine.world(at))

    def preview_turn(self, at: Where = None) -> views.turns.TurnStory:
        """How the turn would go, with its real dice, if nothing changed until the year's end."""
        return views.turns.preview(
            self._engine.worlds.take(self._engine.point(at)).world, self._engine.seed
        )

    def turn(self, year: int | None = None, at: Where = None) -> views.turns.TurnStory:
        """A resolved turn, by default the last."""
        engine, point = self._engine, self._engine.point(at)
        year = views.turns.resolved_year(engine.worlds.at(point), engine.reader.start.day, year)
        ends = events.orders.TurnBegan, events.orders.TurnEnded
        bounds = [
            logged.position
            for logged in engine.reader.of_types(point, ends)
            if isinstance(logged.event, ends) and logged.event.turn == year
        ]
        steps = engine.reader.within([range(bounds[0] + 1, bounds[1])] if bounds else [])
        told = map(reports.sentences.Teller(engine, point).tell, steps)
        return views.turns.story_of(year, told, preview=False)
