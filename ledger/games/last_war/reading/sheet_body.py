"""Reading the lines of a sheet in turn, each in the light of those around it.

A line is tried as standard spelling, then as part of a plan's block, and then as sentences.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ledger.games.last_war import sentences
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import ANYWHERE
from ledger.games.last_war.reading import asides
from ledger.games.last_war.reading.order_spelling import special_action, standard_order
from ledger.games.last_war.reading.pasted_text import PastedLine, UnknownName
from ledger.games.last_war.reading.plan_blocks import PlanBlock, plan_line
from ledger.games.last_war.reading.sheet_draft import ONE_SHEET, SheetDraft
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.plugin.values import Refused, checked_note, limits
from ledger.plugin.words import listed, say, template
from ledger.plugin.world import Thing

_DASHES = ("-", "--", "~", "\u2013", "\u2014")
_LONGEST_COMMENT_HEADING = 60
# An army that has only these has been given nothing to do.
_ARRANGEMENTS = (*ANYWHERE, "deploy", "tactic")


class _Aside(NamedTuple):
    """A line that makes those under it no orders."""

    line: PastedLine
    # Whether it reaches past a blank line, up to a heading for this turn.
    lasting: bool


class SheetBody:
    def __init__(self, draft: SheetDraft, sheet: SheetSoFar) -> None:
        self.draft, self.sheet = draft, sheet
        self.turn = sheet.world.year if draft.turn is None else draft.turn
        # The army last named by a heading, and the one whose heading the next line stands under.
        self.headed: Thing | None = None
        self.subject: Thing | None = None
        self.heading: PastedLine | None = None
        self.block: PlanBlock | None = None
        # By army, its block and the index of the order that it has become.
        self.blocks: dict[int, tuple[PlanBlock, int]] = {}
        self.aside: _Aside | None = None
        # Whether the line in hand may be a signature, and whether the next may.
        self.signing = self.closed = False
        # The indexes of orders that a later line took back, and of those for "everyone else".
        self.taken_back: set[int] = set()
        self.for_the_rest: set[int] = set()

    @cached_property
    def interpreter(self) -> sentences.interpreter.Interpreter:
        return sentences.interpreter.Interpreter(self.sheet)

    def read(self, lines: Sequence[PastedLine]) -> None:
        said = [line for line in lines if not line.is_comment]
        bullets, last = Counter(line.bullet for line in said), None
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if line.is_comment:
                self._comment(line, following)
                continue
            if last and line.number > last.number + 1:
                self._begin_paragraph(last)
            # A dash signs the last line, unless it is the bullet of a list.
            dashed = line is said[-1] and line.bullet in _DASHES and bullets[line.bullet] == 1
            follows_a_close = self.closed and line.bullet in ("", *_DASHES)
            self.signing, self.closed = bool(last) and (dashed or follows_a_close), False
            with self.draft.attempt(line):
                checked_note(line.text)
                if not (self._is_special(line) or self._is_about_others(line)):
                    self._line(line, last)
            if len(self.draft.orders) > limits.LINES_IN_ONE_SHEET:
                raise Refused(
                    say("An order sheet can have {limit:,} orders.", limits.LINES_IN_ONE_SHEET)
                )
            last = line
        self._close_block()
        self.draft.drop(self.taken_back | self._overridden())

    def _begin_paragraph(self, last: PastedLine) -> None:
        """One blank line may stand between a heading or a condition and what it governs."""
        if last is not self.heading:
            self.subject = None
        if self.aside and not self.aside.lasting and last is not self.aside.line:
            self.aside = None

    def _comment(self, line: PastedLine, following: PastedLine | None) -> None:
        """In Markdown, "# Next turn" is a heading."""
        if len(line.text) > _LONGEST_COMMENT_HEADING:
            return
        if asides.heads_this_turn(line.text, self.turn):
            self.aside = None
        elif asides.is_cancelled(line.text):
            self._take_back(line)
        elif following and not following.is_comment and self._heads_another_time(line):
            self.aside = _Aside(line, lasting=True)

    def _heads_another_time(self, line: PastedLine) -> bool:
        is_an_army = self.sheet.armies.get(line.text.partition(":")[0])
        return not is_an_army and asides.heads_another_time(line.text, self.turn)

    def _is_special(self, line: PastedLine) -> bool:
        """If so it is taken, even under a condition. Under another turn's heading it is not."""
        order = None if self.aside and self.aside.lasting else special_action(line.text)
        if order:
            self._close_block()
            self._take(line, order)
        return bool(order)

    def _is_about_others(self, line: PastedLine) -> bool:
        """Whether it only says what other lines are. If it unsays them, it is a fault."""
        if asides.heads_this_turn(line.text.replace(self.sheet.faction.name, ""), self.turn):
            self.aside = None
            return True
        if asides.retracts(line.text) and not self.sheet.armies.get(line.text):
            self._take_back(line, everything=asides.retracts_all(line.text))
            raise Refused(
                say("This seems to take an order back."), say("Delete that order, and this line.")
            )
        if self._heads_another_time(line):
            self.aside = _Aside(line, lasting=True)
            raise Refused(
                say("A sheet holds only what is to be done in this turn."),
                say("Delete this and what stands under it, or begin each of those lines with #."),
            )
        return asides.is_idle(line.text) and not self.sheet.armies.get(line.text.rstrip(":"))

    def _take_back(self, by: PastedLine, *, everything: bool = False) -> None:
        """The orders of the line above, or of all of them, become faults."""
        self._close_block()
        draft = self.draft
        above = max((number for number, _ in draft.lines), default=0)
        if not everything and any(above < fault.line < by.number for fault in draft.faults):
            return
        lines = dict.fromkeys(
            each
            for index, each in enumerate(draft.lines)
            if (everything or each[0] == above) and index not in self.taken_back
        )
        for index, order in enumerate(draft.orders):
            if draft.lines[index] in lines:
                self.taken_back.add(index)
                if order.army and order.regions:
                    draft.astray.setdefault(order.army, index)
        for number, text in lines:
            with draft.attempt(PastedLine(number, text, quoted=False)):
                raise Refused(
                    say("Line {number} puts this in doubt.", by.number),
                    say("Give it outright, or delete it."),
                )

    def _overridden(self) -> set[int]:
        """The orders for "everyone else" whose armies have others, above them or below."""
        orders = self.draft.orders
        busy = {*self.draft.astray} | {
            order.army
            for index, order in enumerate(orders)
            if index not in self.for_the_rest and order.action not in _ARRANGEMENTS
        }
        emptied = {army for army, units in self.sheet.units.items() if not units}
        return {index for index in self.for_the_rest if orders[index].army in busy | emptied}

    def _line(self, line: PastedLine, last: PastedLine | None) -> None:
        if self.aside and not self.interpreter.is_courtesy(line.text, signing=self.signing):
            if not self.aside.lasting:
                self._lose_track(line)
            raise Refused(
                say(
                    "This stands under line {number}, which makes it no plain order.",
                    self.aside.line.number,
                ),
                say('If it is one, put "This turn:" before it.')
                if self.aside.lasting
                else say("If it is one, put a blank line before it."),
            )
        # A note may begin on the line after "Note:".
        noted = last and plan_line(last.text) == ("notes", "") and line.number == last.number + 1
        pair = plan_line(line.text) or (noted and not line.bullet and ("notes", line.text))
        if pair:
            if not self._is_in_standard_spelling(line):
                self._plan(line, *pair)
            return
        self._close_block()
        if words := asides.own_retraction(line.text):
            self._lose_track(line)
            raise Refused(
                say('"{words}" puts this in doubt.', words), say("Give it outright, or delete it.")
            )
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
            if line.text.endswith(":") and not (self.aside or refusal):
                self.aside = _Aside(line, lasting=False)
            elif line.text.startswith("(") and line.text.endswith(")"):
                self._take_back(line)
            raise self._plainer(refusal if ":" in line.text else None, error) from None

    def _plainer(self, as_standard: Refused | None, as_sentence: Refused) -> Refused:
        """One who writes the standard spelling is told what is wrong in its terms."""
        if as_standard is None or isinstance(as_sentence, sentences.interpreter.Unclear):
            return as_sentence
        is_shortened = isinstance(as_standard, UnknownName) and self.interpreter.knows(as_standard)
        return as_sentence if is_shortened else as_standard

    def _is_in_standard_spelling(self, line: PastedLine) -> bool:
        """If so it is taken: "Tattica: Host: difensiva" only looks like part of a block."""
        try:
            order = standard_order(self.sheet, line.text)
        except Refused:
            return False
        if order:
            self._close_block()
            self._take(line, order)
        return bool(order)

    def _take(self, line: PastedLine, order: Order) -> None:
        self.draft.orders.append(order)
        self.draft.lines.append((line.number, line.text))

    def _lose_track(self, line: PastedLine) -> None:
        for army in self.interpreter.marchers(line.text):
            self.draft.astray.setdefault(army, len(self.draft.orders))

    def _sentences(self, line: PastedLine, last: PastedLine | None) -> None:
        draft, text = self.draft, line.text
        leads_on = self.interpreter.leads_on(text)
        if leads_on or self.interpreter.is_bare_condition(text):
            adjoins = last and line.number <= last.number + 1 and not leads_on
            if last and adjoins and (last.number, last.text) in draft.lines[-1:]:
                self._take_back(line)
            # In brackets, it can only belong to the line above.
            self.aside = None if text.startswith("(") else _Aside(line, lasting=False)
            raise sentences.interpreter.Unclear(
                say("An order cannot depend on something, or be forbidden."),
                sentences.slips.NO_ORDER,
            )
        meaning = self.interpreter.meaning(text, self.subject, signing=self.signing)
        # "Ciao" opens a letter as well.
        self.closed = meaning.closes and bool(draft.orders or draft.faults or meaning.spellings)
        if meaning.heading:
            self.headed = self.subject = meaning.heading
            self.heading = line
            draft.leave_out(
                line,
                text,
                template('"{text}" is read as a heading for {army}.'),
                meaning.heading.name,
            )
        for faction, turn in meaning.headers:
            if faction not in (None, draft.faction) or turn not in (None, draft.turn):
                self.aside = _Aside(line, lasting=True)
                raise Refused(ONE_SHEET)
        for spelling in meaning.spellings:
            order = standard_order(self.sheet, spelling.text)
            assert order
            if spelling.for_the_rest:
                self.for_the_rest.add(len(draft.orders))
            self._take(line, order)
        for courtesy in meaning.courtesies:
            draft.leave_out(line, courtesy, template('"{text}" is no order, and was passed over.'))

    def _plan(self, line: PastedLine, name: str, value: str) -> None:
        if self.block is None:
            armies = [army for army in self.sheet.armies if self.sheet.units[army.id]]
            if not self.headed and len(armies) != 1:
                if name == "notes" and self.interpreter.is_courtesy(value):
                    self.draft.leave_out(
                        line, line.text, template('"{text}" is under no army, and was passed over.')
                    )
                    return
                names = listed((army.name for army in armies), "or")
                raise Refused(
                    say("This could be the plan of {names}.", names),
                    say("Put the army's name above it."),
                )
            army = self.headed or armies[0]
            self.block = self.blocks.get(army.id, (PlanBlock(self.sheet, army, line), 0))[0]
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
