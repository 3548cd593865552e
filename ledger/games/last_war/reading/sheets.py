"""From the text of an order sheet to orders. It looks only at what the faction itself has."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ledger.games.last_war import sentences
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.reading.pasted_text import Finder, PastedLine, lines_of
from ledger.games.last_war.reading.sheet_body import SheetBody
from ledger.games.last_war.reading.sheet_draft import ONE_SHEET, SheetDraft
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import connective, header_line
from ledger.games.last_war.vocabulary import pattern
from ledger.plugin.commands import Binding
from ledger.plugin.sheets import Remark
from ledger.plugin.values import Refused, checked_note, limits
from ledger.plugin.words import say, template
from ledger.plugin.world import Faction, World

_HEADER = r"(?:(?P<faction>@faction)|(?P<turn>@turn))(?:\s*(?P<mark>[:=])\s*|\s+)(?P<value>.+)"


def read_sheet(
    text: str,
    binding: Binding,
    kept: Sequence[Order] = (),
    faction: Faction | None = None,
    *,
    only: bool = False,
) -> SheetDraft:
    """`kept` is an earlier version of the sheet. `faction` is for one that does not say.

    With `only`, one that says otherwise is read no further, since its faults would tell secrets.
    """
    draft, world = SheetDraft(), binding.world
    if text.count("\n") > limits.ROWS_IN_ONE_SHEET:
        raise Refused(
            say(
                "An order sheet can have {limit:,} lines, blank ones included.",
                limits.ROWS_IN_ONE_SHEET,
            )
        )
    every = list(lines_of(text))
    pasted = [line for line in every if not line.is_comment]
    if len(pasted) > limits.LINES_IN_ONE_SHEET:
        raise Refused(say("An order sheet can have {limit:,} lines.", limits.LINES_IN_ONE_SHEET))
    for line in (line for line in pasted if line.quoted):
        draft.leave_out(line, line.text, template('"{text}" is quoted, and was left out.'))
    lines = _Headers(draft, world).take_from([line for line in pasted if not line.quoted])
    draft.body = {line.number for line in lines}
    if only and faction and draft.faction and draft.faction is not faction:
        wrong = say(
            "The sheet says that it is of {faction}, not {faction_name}.",
            *(draft.faction.name, faction.name),
        )
        return SheetDraft(faults=[Remark(0, "", wrong)], body=draft.body)
    if faction and not draft.faults:
        draft.faction = draft.faction or faction
        draft.turn = world.year if draft.turn is None else draft.turn
    if not draft.faults:
        needed = [
            (connective("faction: NAME"), draft.faction),
            (header_line("turn", world.year), draft.turn),
        ]
        lacking = (header for header, value in needed if value is None)
        draft.faults += (
            Remark(0, "", say('The sheet needs the line "{item}".', each)) for each in lacking
        )
    draft.headed = not draft.faults
    if draft.faction:
        unread = set(lines)
        body = [line for line in every if line in unread or (line.is_comment and not line.quoted)]
        SheetBody(draft, SheetSoFar(binding, draft.faction, kept)).read(body)
    draft.left_out.sort(key=lambda remark: remark.line)
    return draft


class _Headers:
    def __init__(self, draft: SheetDraft, world: World) -> None:
        self.draft, self.world = draft, world

    def take_from(self, lines: Sequence[PastedLine]) -> list[PastedLine]:
        """Returns the other lines. A header in passing counts where no plain one has spoken."""
        others = [line for line in lines if not self._plain(line)]
        if self.draft.faction and self.draft.turn is not None:
            return others
        read = sentences.headers.header_reader(self.world)
        rest = []
        for line in others:
            faction, turn, alone = read(line.text[: limits.NOTE_LENGTH], line is lines[0])
            with self.draft.attempt(line):
                self._note(faction, turn)
            rest += [line] * (not alone)
        return rest

    def _plain(self, line: PastedLine) -> bool:
        if not (header := pattern(_HEADER).fullmatch(line.text)):
            return False
        value, finder = header["value"], Finder(say("faction"), self.world.factions.present())
        year = re.fullmatch(r"(-?[0-9]{1,6})\.?", value)
        # "Regno di Valdor" and "Turn 1203, Valdor" are read as sentences.
        if not header["mark"] and not (
            finder.get(value.rstrip(".")) if header["faction"] else year
        ):
            return False
        with self.draft.attempt(line):
            checked_note(line.text)
            if self.draft.faction if header["faction"] else self.draft.turn is not None:
                raise Refused(ONE_SHEET)
            try:
                if header["faction"]:
                    self._note(finder.one(value), None)
                elif not year:
                    raise Refused(
                        say("The turn is a year."),
                        say("Write: {form}", header_line("turn", self.world.year)),
                    )
                else:
                    self._note(None, int(year[1]))
            except Refused:
                faction, turn, alone = sentences.headers.header_reader(self.world)(line.text, True)
                if not alone:
                    raise
                self._note(faction, turn)
        return True

    def _note(self, faction: Faction | None, turn: int | None) -> None:
        draft = self.draft
        for new, old in ((faction, draft.faction), (turn, draft.turn)):
            if new is not None and old is not None and new != old:
                raise Refused(ONE_SHEET)
        draft.faction, draft.turn = faction or draft.faction, draft.turn if turn is None else turn
