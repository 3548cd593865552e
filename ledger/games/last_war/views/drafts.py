"""An order sheet while it is being written: each line's reading, and what could come next."""

from collections import defaultdict

from ledger.games.last_war.orders.actions import MARCHES, SPECIAL
from ledger.games.last_war.orders.checks import Review
from ledger.games.last_war.orders.commands import Checked, check_sheet
from ledger.games.last_war.reading.remarks import remarks_in
from ledger.games.last_war.reading.writing import header_line, order_line
from ledger.games.last_war.views.open_orders import OpenOrders
from ledger.games.last_war.views.order_sheets import summary_of
from ledger.plugin.commands import Binding
from ledger.plugin.sheets import (
    Addressee,
    DraftLine,
    DraftSheet,
    PlannedMarch,
    SheetCheck,
)
from ledger.plugin.values import Refused
from ledger.plugin.words import joined, say
from ledger.plugin.world import Faction, World


def _lines(
    world: World, text: str, checked: Checked, check: SheetCheck
) -> tuple[DraftLine, list[DraftLine]]:
    draft = checked.draft
    lines = defaultdict(DraftLine, {number: DraftLine() for number in draft.body})
    for number, words in remarks_in(text).items():
        lines[number].remark = words
    for fault in check.unread:
        lines[fault.line].unread = fault.text
    for order in check.orders:
        lines[order.line].orders.append(order)
    for (number, _), given in zip(draft.lines, draft.orders, strict=True):
        if given.action == "move" and len(lines[number].orders) == 1:
            lines[number].march_of = world.names.get(given.army or 0, "")
    for fault in check.faults:
        lines[fault.line].faults.append(fault.message)
    for remark in check.warnings:
        line = lines[remark.line]
        (line.passed_over if remark in check.passed_over else line.warnings).append(remark.message)
    whole, rows = lines.pop(0, DraftLine()), text.split("\n")
    for number, line in lines.items():
        line.number, line.text = number, rows[number - 1]
    return whole, [lines[number] for number in sorted(lines)]


def marches_in(world: World, found: Review) -> list[PlannedMarch]:
    formed = {army.id: army.name for army in found.armies}
    return [
        PlannedMarch(
            army=formed.get(order.army) or world.names.get(order.army, ""),
            regions=[order.place, *order.regions],
        )
        for order in found.orders
        if order.action in MARCHES and order.army and order.place and order.regions
    ]


def draft_of(world: World, text: str, faction: Faction | None, subject: str) -> DraftSheet:
    """An unknown subject, such as an army that the sheet has merged away, means the first."""
    if "\0" in text:
        raise Refused(say("An order sheet is plain text, and this is not."))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    checked = check_sheet(text, Binding(world, world.last_id), faction=faction, only=True)
    check = summary_of(world, checked)
    whole, lines = _lines(world, text, checked, check)
    if not (checked.draft.faction and checked.review):
        return DraftSheet(text=text, check=check, lines=lines, whole=whole)
    subjects = OpenOrders(world, checked.draft.faction, checked.review).subjects()
    chosen = next((each for each in subjects if each.key == subject), subjects[0])
    return DraftSheet(
        text=text,
        check=check,
        lines=lines,
        whole=whole,
        marches=marches_in(world, checked.review),
        subjects=[Addressee(key=s.key, group=s.group, name=s.name, note=s.note) for s in subjects],
        subject=chosen.key,
        offers=list(chosen.offers()),
        march_word=order_line("move"),
        header_words=joined([header_line(each, "") for each in ("faction", "turn")], "\n"),
        special_word=order_line(SPECIAL),
    )
