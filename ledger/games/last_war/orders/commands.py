"""Handing in, withdrawing and striking out orders."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Self

from pydantic import Field

from ledger.games.last_war.events.orders import (
    HeldLine,
    Order,
    OrdersExplained,
    OrdersSubmitted,
    OrderStruck,
    OrdersWithdrawn,
    Reason,
)
from ledger.games.last_war.orders.actions import MARCHES, STANDING
from ledger.games.last_war.orders.checks import Review, review
from ledger.games.last_war.orders.specials import noting_lapses
from ledger.games.last_war.reading.remarks import remarks_in
from ledger.games.last_war.reading.sheet_draft import SheetDraft
from ledger.games.last_war.reading.sheets import read_sheet
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.state import LastWar, without_a_sheet
from ledger.plugin.commands import (
    Binding,
    Changes,
    Command,
    FactionRef,
    Remarks,
    added,
    doc,
    filled_in,
    from_file,
)
from ledger.plugin.events import Events
from ledger.plugin.sheets import (
    FaultySheet,
    Remark,
)
from ledger.plugin.values import Dice, Positive, Refused, with_ids_swapped
from ledger.plugin.words import counted, say
from ledger.plugin.world import Faction, World


@dataclass(frozen=True)
class Checked:
    draft: SheetDraft
    # None if the sheet names no faction.
    review: Review | None
    faults: list[Remark]
    warnings: list[Remark]

    def taken(self, world: World, partial: bool) -> tuple[list[Order], list[Remark]]:
        """The orders that can be handed in, and the lines that cannot."""
        draft, orders, held = self.draft, self.draft.orders, self.faults
        if held and partial and draft.faction and draft.headed and draft.turn == world.year:
            orders, held = self._good_lines(world, draft.faction.id)
        if self.faults and (held is self.faults or not orders):
            raise FaultySheet(self.faults, draft.left_out)
        return orders, held

    def _good_lines(self, world: World, faction: int) -> tuple[list[Order], list[Remark]]:
        """Without its march, an army would do the rest in the wrong place, so that waits too."""
        draft, held, astray = self.draft, list(self.faults), dict(self.draft.astray)
        while True:
            bad, good = {remark.line for remark in held}, []
            for index, (order, line) in enumerate(zip(draft.orders, draft.lines, strict=True)):
                mover = order.army or _army_of(world, order)
                waits = index >= astray.get(mover, len(draft.orders))
                if line[0] in bad:
                    if order.action in MARCHES:
                        astray[mover] = min(index, astray.get(mover, index))
                elif waits and order.action not in STANDING:
                    held.append(Remark(*line, say("It follows a march that was not taken.")))
                    bad.add(line[0])
                else:
                    good.append(index)
            orders = [draft.orders[index] for index in good]
            faults = review(world, faction, orders).faults
            if not faults and not any(draft.lines[index][0] in bad for index in good):
                return orders, sorted(held, key=lambda remark: remark.line)
            held += (Remark(*draft.lines[good[at or 0]], str(fault)) for at, fault in faults)


def _army_of(world: World, order: Order) -> int:
    """The army whose place decides where recruits come from."""
    unit = world.units.get((order.units or (0,))[0]) if order.action == "recruit" else None
    return (unit and unit.army) or 0


def _wrong_year(world: World, turn: int) -> str:
    return say(
        "The sheet is for the turn of {turn}, and this is the turn of {year}.", turn, world.year
    )


def check_sheet(
    text: str,
    binding: Binding,
    kept: Sequence[Order] = (),
    faction: Faction | None = None,
    *,
    only: bool = False,
) -> Checked:
    world, draft = binding.world, read_sheet(text, binding, kept, faction, only=only)
    faults = list(draft.faults)
    if draft.turn not in (None, world.year):
        faults.append(Remark(0, "", _wrong_year(world, draft.turn or 0)))
    if not draft.faction:
        return Checked(draft, None, faults, draft.left_out)
    found = review(world, draft.faction.id, draft.orders, draft.astray)

    def placed(remarks: Iterable[tuple[int | None, str]]) -> list[Remark]:
        return [Remark(*((0, "") if at is None else draft.lines[at]), text) for at, text in remarks]

    faults += placed((at, str(fault)) for at, fault in found.faults)
    faults.sort(key=lambda fault: fault.line)
    return Checked(draft, found, faults, draft.left_out + placed(found.warnings))


def _with_first_ids(orders: list[Order], first: Sequence[Order], world: World) -> list[Order]:
    """An order that is amended in its place still makes the same things, whatever their names."""
    if len(orders) != len(first):
        return orders
    in_use = {id for order in orders for id in order.reserved_ids()} | world.names.keys()
    same = {
        new: old
        for order, was in zip(orders, first, strict=True)
        if order.action == was.action
        for new, old in zip(order.reserved_ids(), was.reserved_ids(), strict=False)
        if new not in world.names and old not in in_use
    }
    return [with_ids_swapped(order, lambda id: same.get(id, id)) for order in orders]


class SubmitOrders(Command):
    """Hand in an order sheet, in place of any earlier one."""

    kind = "orders submit"
    has_consequences = False
    replaces_a_sheet = True
    positional = ("sheet",)
    labels = {"partial": "Take the good lines"}

    sheet: Annotated[str | None, from_file("The order sheet.")] = None
    faction: Annotated[FactionRef, filled_in("Whose sheet it is, if it does not say.")] = 0
    turn: Annotated[int, filled_in("The year that it is for.")] = 0
    orders: Annotated[
        Sequence[Order],
        filled_in(
            "The orders as they were understood, which the entry keeps in place of the text."
        ),
    ] = []
    partial: Annotated[
        bool | None, added("Take the good lines, and keep the rest in `turn status`.")
    ] = None
    held: Annotated[
        Sequence[HeldLine] | None,
        filled_in("The lines that were not taken."),
        Field(exclude_if=lambda held: held is None),
    ] = None
    written: Annotated[
        str | None,
        filled_in("The sheet as its player wrote it, whatever has been made of it since."),
        Field(exclude_if=lambda written: written is None),
    ] = None
    reasons: Annotated[
        Sequence[Reason] | None,
        filled_in("Why it gave each order, if the faction wrote the sheet by itself."),
        Field(exclude_if=lambda reasons: reasons is None),
    ] = None
    _left_out: tuple[str, ...] = ()

    def bound(self, binding: Binding) -> Self:
        if self.sheet is None:
            return super().bound(binding)
        world = binding.world
        given = world.factions.find(self.faction) if self.faction else None
        checked = check_sheet(self.sheet, binding, self.orders, given)
        draft = checked.draft
        if given and draft.faction and draft.faction is not given:
            raise Refused(
                say(
                    "The sheet says that it is of {faction}, not {given}.",
                    *(draft.faction.name, given.name),
                )
            )
        orders, faults = checked.taken(world, bool(self.partial))
        orders = _with_first_ids(orders, self.orders, world)
        assert draft.faction
        held = [HeldLine(**asdict(fault)) for fault in faults]
        # What an earlier version held back stays before the GM through a correction.
        kept = held or self.held
        written = self.sheet if self.written is None and not self.orders else self.written
        read = type(self)(
            faction=draft.faction.id,
            turn=world.year,
            orders=orders,
            held=kept,
            written=written,
            reasons=self.reasons,
        )
        read._left_out = tuple(map(str, draft.left_out))
        return read

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        if self.turn != world.year:
            raise Refused(_wrong_year(world, self.turn))
        # A faction that writes its own sheet has priced it by the same rules.
        found = review(world, faction.id, self.orders, priced=self.reasons is None)
        for index, fault in found.faults:
            nth, text = (index or 0) + 1, order_line(self.orders[index or 0].text, world)
            raise Refused(
                say('Order {nth}, "{text}": {cause}', nth, text, fault.cause), fault.advice
            )
        remarks = remarks_in(self.written or "")
        submitted = OrdersSubmitted(
            day=world.day,
            faction=faction.id,
            turn=self.turn,
            orders=tuple(found.orders),
            replaces=faction.id in LastWar.of(world).sheets,
            held=tuple(self.held) if self.held else None,
            by_itself=self.reasons is not None or None,
            written=self.written,
            remarks=tuple(remarks.values()) or None,
        )
        yield from noting_lapses(world, submitted)
        if self.reasons is not None:
            given = {order.text for order in self.orders}
            reasons = tuple(each for each in self.reasons if each.order in given)
            yield OrdersExplained(
                day=world.day, faction=faction.id, turn=self.turn, reasons=reasons
            )

    def remarks(self, world: World) -> Remarks:
        if self.reasons is not None:
            return {}
        found = review(world, world.factions.find(self.faction).id, self.orders)
        warnings = list(self._left_out)
        warnings += [
            say("line {line} was not taken: {message}", each.line, each.message)
            for each in self.held or ()
        ]
        warnings += [
            text if index is None else say("Order {index}: {text}", index + 1, text)
            for index, text in found.warnings
        ]
        return {"missing": missing_sheets(world)} | ({"warnings": warnings} if warnings else {})

    def spelt_without_tell(self) -> str:
        orders = "; ".join(f"{nth}. {order.text}" for nth, order in enumerate(self.orders, 1))
        return f"{self.kind} ({self.faction}, {self.turn}: {orders or 'no orders'})"

    def amendable(self) -> Changes:
        texts = [*(order.text for order in self.orders), ""]
        return [(str(number), text) for number, text in enumerate(texts, 1)]

    def amended(self, world: World, changes: Changes) -> Self:
        """A change is written NUMBER=ORDER. With no order it takes that one out."""
        texts = dict(enumerate((order.text for order in self.orders), 1))
        for number, text in changes:
            if not (number.isascii() and number.isdecimal() and len(number) < 5):
                raise Refused(say('Change a sheet by the number of an order: "2=move Host: Ford".'))
            texts[int(number)] = text
        sheet = as_a_list(texts[number] for number in sorted(texts))
        return type(self)(
            sheet=sheet,
            faction=self.faction,
            orders=self.orders,
            held=self.held,
            written=self.written,
            reasons=self.reasons,
        )


def as_a_list(orders: Iterable[str]) -> str:
    """As items of a list, none can be taken for chat. With no header, each has its own number."""
    return "\n".join(f"[*]{order}" for order in orders)


def sheet_of(world: World, faction: int) -> tuple[Order, ...]:
    if faction not in LastWar.of(world).sheets:
        raise Refused(
            say("{faction} has given no orders for {year}.", world.names[faction], world.year)
        )
    return LastWar.of(world).sheets[faction]


class WithdrawOrders(Command):
    """Take back a faction's order sheet."""

    kind = "orders withdraw"
    replaces_a_sheet = True
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction).id
        sheet_of(world, faction)
        yield from noting_lapses(
            world, OrdersWithdrawn(day=world.day, faction=faction, turn=world.year)
        )


class StrikeOrder(Command):
    """Strike one order from a sheet. Those after it move up."""

    kind = "orders strike"
    positional = ("faction", "number")
    labels = {"number": "Which order?"}

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]
    number: Annotated[Positive, doc("The order's place on the sheet, from 1.")]

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        sheet = sheet_of(world, faction.id)
        if self.number > len(sheet):
            raise Refused(
                say(
                    "{faction} has given only {orders}.",
                    faction.name,
                    counted(len(sheet), "order", "orders"),
                )
            )
        struck = OrderStruck(
            day=world.day,
            faction=faction.id,
            turn=world.year,
            priority=self.number,
            text=sheet[self.number - 1].text,
        )
        yield from noting_lapses(world, struck)


def missing_sheets(world: World) -> list[str]:
    return [world.names[each] for each in without_a_sheet(world)]
