"""From the text of an order sheet to orders. It looks only at what the faction itself has.

A line is tried as standard spelling, then as part of a plan's block, and then as sentences.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from ledger.games.last_war import sentences
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.order_spelling import standard_order
from ledger.games.last_war.pasted_text import Finder, Line, lines_of, plain_words
from ledger.games.last_war.plan_blocks import Block, plan_line
from ledger.games.last_war.sheet_so_far import SheetSoFar
from ledger.rules.references import Binding
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.names import checked_note, printable
from ledger.values.wording import listed
from projections.register import Thing
from projections.world import Faction, World

_HEADER = re.compile(
    r"(?:(?P<faction>faction|fazione|stato|regno)|(?P<turn>turn|year|turno|anno))"
    r"(?:\s*(?P<mark>[:=])\s*|\s+)(?P<value>.+)",
    re.IGNORECASE,
)
_IDLE = re.compile(r"(?:orders|actions|ordini|azioni|pass|passo|no orders|nessun ordine)[:.]?")
_ONE_SHEET = "A sheet is for one faction and one turn. Put each in a file of its own."


@dataclass(frozen=True)
class Remark:
    line: int
    text: str
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


@dataclass
class Draft:
    faction: Faction | None = None
    turn: int | None = None
    orders: list[Order] = field(default_factory=list)
    # The number and the text of the line that each order came from.
    lines: list[tuple[int, str]] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    # For an army whose march could not be read, how many orders came before that.
    astray: dict[int, int] = field(default_factory=dict)
    # Whether it is known whose sheet it is, and for when.
    headed: bool = False
    # The numbers of the lines that say something besides that.
    body: set[int] = field(default_factory=set)

    @contextmanager
    def attempt(self, line: Line) -> Iterator[None]:
        try:
            yield
        except (Refused, ValueError) as error:
            message = str(error) if isinstance(error, Refused) else f"It {error}."
            self.faults.append(Remark(line.number, printable(line.text), printable(message)))

    def leave_out(self, line: Line, text: str, why: str) -> None:
        shown = printable(text[: limits.NAME_LENGTH])
        self.left_out.append(Remark(line.number, shown, f'"{shown}" {why}.'))


def read_sheet(
    text: str,
    binding: Binding,
    kept: Sequence[Order] = (),
    faction: Faction | None = None,
    *,
    only: bool = False,
) -> Draft:
    """`kept` is an earlier version of the sheet. `faction` is for one that does not say.

    With `only`, one that says otherwise is read no further, since its faults would tell secrets.
    """
    draft, world = Draft(), binding.world
    pasted = list(lines_of(text))
    if len(pasted) > limits.LINES_IN_ONE_SHEET:
        raise Refused(f"An order sheet can have {limits.LINES_IN_ONE_SHEET:,} lines.")
    for line in (line for line in pasted if line.quoted):
        draft.leave_out(line, line.text, "is quoted, and was left out")
    lines = _Headers(draft, world).take_from([line for line in pasted if not line.quoted])
    draft.body = {line.number for line in lines}
    if only and faction and draft.faction and draft.faction is not faction:
        wrong = f"The sheet says that it is of {draft.faction.name}, not {faction.name}."
        return Draft(faults=[Remark(0, "", wrong)], body=draft.body)
    if faction and not draft.faults:
        draft.faction = draft.faction or faction
        draft.turn = world.year if draft.turn is None else draft.turn
    if not draft.faults:
        needed = {"faction: NAME": draft.faction, f"turn: {world.year}": draft.turn}
        lacking = (header for header, value in needed.items() if value is None)
        draft.faults += (Remark(0, "", f'The sheet needs the line "{each}".') for each in lacking)
    draft.headed = not draft.faults
    if draft.faction:
        _Body(draft, SheetSoFar(binding, draft.faction, kept)).read(lines)
    draft.left_out.sort(key=lambda remark: remark.line)
    return draft


class _Headers:
    def __init__(self, draft: Draft, world: World) -> None:
        self.draft, self.world = draft, world

    def take_from(self, lines: Sequence[Line]) -> list[Line]:
        """Returns the other lines. A header in passing counts where no plain one has spoken."""
        others = [line for line in lines if not self._plain(line)]
        if self.draft.faction and self.draft.turn is not None:
            return others
        read = sentences.interpreter.header_reader(self.world)
        rest = []
        for line in others:
            faction, turn, alone = read(line.sentence[: limits.NOTE_LENGTH], line is lines[0])
            with self.draft.attempt(line):
                self._note(faction, turn)
            rest += [line] * (not alone)
        return rest

    def _plain(self, line: Line) -> bool:
        if not (header := _HEADER.fullmatch(line.text)):
            return False
        value, finder = header["value"], Finder("faction", self.world.factions.present())
        year = re.fullmatch(r"(-?[0-9]{1,6})\.?", value)
        # "Regno di Valdor" and "Turn 1203, Valdor" are read as sentences.
        if not header["mark"] and not (
            finder.get(value.rstrip(".")) if header["faction"] else year
        ):
            return False
        with self.draft.attempt(line):
            checked_note(line.text)
            if self.draft.faction if header["faction"] else self.draft.turn is not None:
                raise Refused(_ONE_SHEET)
            try:
                if header["faction"]:
                    self._note(finder.one(value), None)
                elif not year:
                    raise Refused(f"The turn is a year. Write: turn: {self.world.year}")
                else:
                    self._note(None, int(year[1]))
            except Refused:
                faction, turn, alone = sentences.interpreter.header_reader(self.world)(
                    line.text, True
                )
                if not alone:
                    raise
                self._note(faction, turn)
        return True

    def _note(self, faction: Faction | None, turn: int | None) -> None:
        draft = self.draft
        for new, old in ((faction, draft.faction), (turn, draft.turn)):
            if new is not None and old is not None and new != old:
                raise Refused(_ONE_SHEET)
        draft.faction, draft.turn = faction or draft.faction, draft.turn if turn is None else turn


class _Body:
    def __init__(self, draft: Draft, sheet: SheetSoFar) -> None:
        self.draft, self.sheet = draft, sheet
        # The army last named by a heading, and the one whose heading the next line stands under.
        self.headed: Thing | None = None
        self.subject: Thing | None = None
        self.heading: Line | None = None
        self.block: Block | None = None
        # By army, its block and the index of the order that it has become.
        self.blocks: dict[int, tuple[Block, int]] = {}
        # A line such as "If Karsk attacks:", for as long as the lines under it go on.
        self.condition: Line | None = None

    @cached_property
    def interpreter(self) -> sentences.interpreter.Interpreter:
        return sentences.interpreter.Interpreter(self.sheet)

    def read(self, lines: Sequence[Line]) -> None:
        last: Line | None = None
        for line in lines:
            # One blank line may stand between a heading or a condition and what it governs.
            if (
                last
                and line.number > last.number + 1
                and last not in (self.condition, self.heading)
            ):
                self.condition = self.subject = None
            if not _IDLE.fullmatch(plain_words(line.text)):
                with self.draft.attempt(line):
                    checked_note(line.text)
                    self._line(line, last)
            if len(self.draft.orders) > limits.LINES_IN_ONE_SHEET:
                raise Refused(f"An order sheet can have {limits.LINES_IN_ONE_SHEET:,} orders.")
            last = line
        self._close_block()

    def _line(self, line: Line, last: Line | None) -> None:
        if self.condition:
            self._lose_track(line)
            raise Refused(
                f"This stands under line {self.condition.number}, which makes it no plain order. "
                "If it is one, put a blank line before it."
            )
        # A note may begin on the line after "Note:".
        noted = last and plan_line(last.text) == ("notes", "") and line.number == last.number + 1
        pair = plan_line(line.text) or (noted and not line.listed and ("notes", line.sentence))
        if pair:
            if not self._is_in_standard_spelling(line):
                self._plan(line, *pair)
            return
        self._close_block()
        refusal = None
        try:
            if order := standard_order(self.sheet, line.text):
                self._take(line, order)
                return
        except Refused as error:
            refusal = error
        try:
            self._sentences(line, last)
        except Refused as error:
            self._lose_track(line)
            # One who writes the standard spelling is told what is wrong in its terms.
            standard = refusal and ":" in line.text
            if refusal and standard and not isinstance(error, sentences.interpreter.Unclear):
                raise refusal from None
            raise

    def _is_in_standard_spelling(self, line: Line) -> bool:
        """If so it is taken: "Tattica: Host: difensiva" only looks like part of a block."""
        try:
            order = standard_order(self.sheet, line.text)
        except Refused:
            return False
        if order:
            self._close_block()
            self._take(line, order)
        return bool(order)

    def _take(self, line: Line, order: Order) -> None:
        self.draft.orders.append(order)
        self.draft.lines.append((line.number, line.text))

    def _lose_track(self, line: Line) -> None:
        for army in self.interpreter.marchers(line.sentence):
            self.draft.astray.setdefault(army, len(self.draft.orders))

    def _sentences(self, line: Line, last: Line | None) -> None:
        draft, text = self.draft, line.sentence
        leads_on = self.interpreter.leads_on(text)
        if leads_on or self.interpreter.is_bare_condition(text):
            adjoins = last and line.number <= last.number + 1 and not leads_on
            if last and adjoins and (last.number, last.text) in draft.lines[-1:]:
                self._lose_track(last)
                with draft.attempt(last):
                    raise Refused(f"Line {line.number} sets this a condition. Give it outright.")
            # In brackets, it can only belong to the line above.
            self.condition = None if text.startswith("(") else line
            raise sentences.interpreter.Unclear(
                "An order cannot depend on something, or be forbidden. Take this line out."
            )
        meaning = self.interpreter.meaning(text, self.subject, listed=line.listed)
        if meaning.heading:
            self.headed = self.subject = meaning.heading
            self.heading = line
            draft.leave_out(line, text, f"is read as a heading for {meaning.heading.name}")
        for faction, turn in meaning.headers:
            if faction not in (None, draft.faction) or turn not in (None, draft.turn):
                raise Refused(_ONE_SHEET)
        for spelling in meaning.spellings:
            order = standard_order(self.sheet, spelling)
            assert order
            self._take(line, order)
        for chat in meaning.chat:
            draft.leave_out(line, chat, "is no order, and was passed over")

    def _plan(self, line: Line, name: str, value: str) -> None:
        if self.block is None:
            armies = [army for army in self.sheet.armies if self.sheet.units[army.id]]
            if not self.headed and len(armies) != 1:
                if name == "notes" and not self.interpreter.may_order(value):
                    self.draft.leave_out(line, line.text, "is under no army, and was passed over")
                    return
                names = listed((army.name for army in armies), "or")
                raise Refused(f"This could be the plan of {names}. Put the army's name above it.")
            army = self.headed or armies[0]
            self.block = self.blocks.get(army.id, (Block(self.sheet, army, line), 0))[0]
        self.block.add(name, value)

    def _close_block(self) -> None:
        block, self.block = self.block, None
        if block and block.given:
            with self.draft.attempt(block.first):
                order = block.order()
                self.sheet.follow(order)
                _, index = self.blocks.setdefault(block.army.id, (block, len(self.draft.orders)))
                if index < len(self.draft.orders):
                    self.draft.orders[index] = order
                else:
                    self._take(block.first, order)
