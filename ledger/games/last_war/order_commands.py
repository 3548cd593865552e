"""Handing in, withdrawing and striking out orders."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

from ledger.games.last_war.events.orders import Order, OrdersSubmitted, OrderStruck, OrdersWithdrawn
from ledger.games.last_war.order_checks import Review, review
from ledger.games.last_war.order_reading import Draft, Remark, read_sheet
from ledger.games.last_war.state import LastWar
from ledger.rules.command import Changes, Command, Events, Remarks
from ledger.rules.fields import doc, filled_in, from_file
from ledger.rules.references import Binding, FactionRef
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.names import folded
from ledger.values.numbers import Positive
from ledger.values.wording import counted
from projections.world import World


@dataclass(frozen=True)
class Checked:
    draft: Draft
    # None if the sheet names no faction.
    review: Review | None
    faults: list[Remark]
    warnings: list[Remark]


class FaultySheet(Refused):
    def __init__(self, faults: Sequence[Remark], left_out: Sequence[Remark] = ()) -> None:
        super().__init__(
            f"The sheet has {counted(len(faults), 'fault')}, so it was not taken. "
            "Mend it, and submit it again."
        )
        self._remarks = [*left_out, *faults]

    def details(self) -> list[str]:
        return list(map(str, self._remarks))


def _wrong_year(world: World, turn: int) -> str:
    return f"The sheet is for the turn of {turn}, and this is the turn of {world.year}."


def check_sheet(text: str, binding: Binding, kept: Sequence[Order] = ()) -> Checked:
    world = binding.world
    formed = (order for order in kept if order.action == "reorganise" and order.words)
    draft = read_sheet(text, binding, {folded(o.words or ""): o.target or 0 for o in formed})
    faults = list(draft.faults)
    if draft.turn not in (None, world.year):
        faults.append(Remark(0, "", _wrong_year(world, draft.turn or 0)))
    if not draft.faction:
        return Checked(draft, None, faults, draft.left_out)
    found = review(world, draft.faction.id, draft.orders, draft.astray)

    def placed(remarks: list[tuple[int | None, str]]) -> list[Remark]:
        return [Remark(*((0, "") if at is None else draft.lines[at]), text) for at, text in remarks]

    faults = sorted(faults + placed(found.faults), key=lambda fault: fault.line)
    return Checked(draft, found, faults, draft.left_out + placed(found.warnings))


class SubmitOrders(Command):
    """Hand in an order sheet, in place of any earlier one."""

    kind = "orders submit"
    positional = ("sheet",)

    sheet: Annotated[str | None, from_file("The order sheet.")] = None
    faction: Annotated[FactionRef, filled_in("Whose sheet it is.")] = 0
    turn: Annotated[int, filled_in("The year that it is for.")] = 0
    orders: Annotated[
        Sequence[Order],
        filled_in(
            "The orders as they were understood, which the entry keeps in place of the text."
        ),
    ] = []
    _left_out: tuple[str, ...] = ()

    def bound(self, binding: Binding) -> Self:
        if self.sheet is None:
            return super().bound(binding)
        checked = check_sheet(self.sheet, binding, self.orders)
        draft = checked.draft
        if checked.faults or not draft.faction:
            raise FaultySheet(checked.faults, draft.left_out)
        read = type(self)(faction=draft.faction.id, turn=binding.world.year, orders=draft.orders)
        read._left_out = tuple(map(str, draft.left_out))
        return read

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        if self.turn != world.year:
            raise Refused(_wrong_year(world, self.turn))
        found = review(world, faction.id, self.orders)
        for index, fault in found.faults:
            raise Refused(f'Order {(index or 0) + 1}, "{self.orders[index or 0].text}": {fault}')
        yield OrdersSubmitted(
            day=world.day,
            faction=faction.id,
            turn=self.turn,
            orders=tuple(found.orders),
            replaces=faction.id in LastWar.of(world).sheets,
        )

    def remarks(self, world: World) -> Remarks:
        found = review(world, world.factions.find(self.faction).id, self.orders)
        warnings = list(self._left_out)
        warnings += [
            text if index is None else f"Order {index + 1}: {text}"
            for index, text in found.warnings
        ]
        return {"warnings": warnings} if warnings else {}

    def spelt(self) -> str:
        orders = "; ".join(f"{nth}. {order.text}" for nth, order in enumerate(self.orders, 1))
        return f"{self.kind} ({self.faction}, {self.turn}: {orders or 'no orders'})"

    def amended(self, world: World, changes: Changes) -> Self:
        """A change is written NUMBER=ORDER. With no order it takes that one out."""
        texts = dict(enumerate((order.text for order in self.orders), 1))
        for number, text in changes:
            if not (number.isascii() and number.isdecimal() and len(number) < 5):
                raise Refused('Change a sheet by the number of an order: "2=move Host: Ford".')
            texts[int(number)] = text
        header = [f"faction: {world.factions.find(self.faction).name}", f"turn: {world.year}"]
        sheet = "\n".join([*header, *(texts[number] for number in sorted(texts))])
        return type(self)(sheet=sheet, orders=self.orders)


def sheet_of(world: World, faction: int) -> tuple[Order, ...]:
    if faction not in LastWar.of(world).sheets:
        raise Refused(f"{world.names[faction]} has given no orders for {world.year}.")
    return LastWar.of(world).sheets[faction]


class WithdrawOrders(Command):
    """Take back a faction's order sheet."""

    kind = "orders withdraw"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction).id
        sheet_of(world, faction)
        yield OrdersWithdrawn(day=world.day, faction=faction, turn=world.year)


class StrikeOrder(Command):
    """Strike one order from a sheet. Those after it move up."""

    kind = "orders strike"
    positional = ("faction", "number")

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]
    number: Annotated[Positive, doc("The order's place on the sheet, from 1.")]

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction)
        sheet = sheet_of(world, faction.id)
        if self.number > len(sheet):
            raise Refused(f"{faction.name} has given only {counted(len(sheet), 'order')}.")
        yield OrderStruck(
            day=world.day,
            faction=faction.id,
            turn=world.year,
            priority=self.number,
            text=sheet[self.number - 1].text,
        )


def missing_sheets(world: World) -> list[str]:
    war = LastWar.of(world)
    players = (each for each in world.factions.present() if not war.state(each.id).npc)
    return [faction.name for faction in players if faction.id not in war.sheets]
