"""An order sheet while it is being written: each line's reading, and what could come next."""

from collections import defaultdict
from dataclasses import dataclass, field

from ledger.games.last_war.actions import MARCHES
from ledger.games.last_war.order_checks import Review, review
from ledger.games.last_war.order_commands import check_sheet
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.views.open_orders import Offer, OpenOrders
from ledger.games.last_war.views.order_sheets import CheckedOrder, SheetCheck, summary_of
from ledger.rules.references import Binding
from ledger.values.errors import Refused
from projections.visibility import Viewer
from projections.world import Faction, World


@dataclass(kw_only=True)
class DraftLine:
    number: int = 0
    # As it was typed, with its bullet and its markup.
    text: str = ""
    orders: list[CheckedOrder] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class PlannedMarch:
    army: str
    # The ids of the region that it leaves, and of each that it enters.
    regions: list[int]


@dataclass(frozen=True, kw_only=True)
class Addressee:
    """An army, a region or the realm: something that orders are given to."""

    key: str
    group: str
    name: str
    note: str


@dataclass(frozen=True, kw_only=True)
class DraftSheet:
    text: str
    check: SheetCheck
    lines: list[DraftLine]
    # What is said of the sheet as a whole.
    whole: DraftLine
    marches: list[PlannedMarch] = field(default_factory=list)
    subjects: list[Addressee] = field(default_factory=list)
    # The key of the subject that the offers are for.
    subject: str = ""
    offers: list[Offer] = field(default_factory=list)


def _lines(text: str, check: SheetCheck, body: set[int]) -> tuple[DraftLine, list[DraftLine]]:
    lines = defaultdict(DraftLine, {number: DraftLine() for number in body})
    for order in check.orders:
        lines[order.line].orders.append(order)
    for fault in check.faults:
        lines[fault.line].faults.append(fault.message)
    for remark in check.warnings:
        line = lines[remark.line]
        (line.passed_over if remark in check.passed_over else line.warnings).append(remark.message)
    whole, rows = lines.pop(0, DraftLine()), text.split("\n")
    for number, line in lines.items():
        line.number, line.text = number, rows[number - 1]
    return whole, [lines[number] for number in sorted(lines)]


def _marches(world: World, found: Review) -> list[PlannedMarch]:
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
        raise Refused("An order sheet is plain text, and this is not.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    checked = check_sheet(text, Binding(world, world.last_id), faction=faction, only=True)
    check = summary_of(world, checked)
    whole, lines = _lines(text, check, checked.draft.body)
    if not (checked.draft.faction and checked.review):
        return DraftSheet(text=text, check=check, lines=lines, whole=whole)
    subjects = OpenOrders(world, checked.draft.faction, checked.review).subjects()
    chosen = next((each for each in subjects if each.key == subject), subjects[0])
    return DraftSheet(
        text=text,
        check=check,
        lines=lines,
        whole=whole,
        marches=_marches(world, checked.review),
        subjects=[Addressee(key=s.key, group=s.group, name=s.name, note=s.note) for s in subjects],
        subject=chosen.key,
        offers=list(chosen.offers()),
    )


def given_marches(world: World, viewer: Viewer) -> list[PlannedMarch]:
    """Of the sheets that are in, and that a reader may see."""
    return [
        march
        for faction, orders in LastWar.of(world).sheets.items()
        if viewer.is_gm or viewer.faction == faction
        for march in _marches(world, review(world, faction, orders))
    ]
