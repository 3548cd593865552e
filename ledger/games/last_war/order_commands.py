"""Handing in, withdrawing and striking out orders."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Self

from pydantic import Field

from ledger.games.last_war.actions import ACTIONS, MARCHES
from ledger.games.last_war.events.orders import (
    HeldLine,
    Order,
    OrdersSubmitted,
    OrderStruck,
    OrdersWithdrawn,
)
from ledger.games.last_war.order_checks import Review, review
from ledger.games.last_war.order_reading import Draft, Remark, read_sheet
from ledger.games.last_war.state import LastWar
from ledger.rules.command import Changes, Command, Events, Remarks
from ledger.rules.fields import added, doc, filled_in, from_file
from ledger.rules.references import Binding, FactionRef
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.numbers import Positive
from ledger.values.wording import counted
from projections.world import Faction, World


class FaultySheet(Refused):
    def __init__(self, faults: Sequence[Remark], left_out: Sequence[Remark] = ()) -> None:
        super().__init__(
            f"The sheet has {counted(len(faults), 'fault')}, so it was not taken. "
            "Mend it, and submit it again."
        )
        self.faults, self._left_out = faults, left_out

    def details(self) -> list[str]:
        return list(map(str, [*self._left_out, *self.faults]))


@dataclass(frozen=True)
class Checked:
    draft: Draft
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
                elif waits and not ACTIONS[order.action].standing:
                    held.append(Remark(*line, "It follows a march that was not taken."))
                    bad.add(line[0])
                else:
                    good.append(index)
            orders = [draft.orders[index] for index in good]
            faults = review(world, faction, orders).faults
            if not faults and not any(draft.lines[index][0] in bad for index in good):
                return orders, sorted(held, key=lambda remark: remark.line)
            held += (Remark(*draft.lines[good[at or 0]], fault) for at, fault in faults)


def _army_of(world: World, order: Order) -> int:
    """The army whose place decides where recruits come from."""
    unit = world.units.get((order.units or (0,))[0]) if order.action == "recruit" else None
    return (unit and unit.army) or 0


def _wrong_year(world: World, turn: int) -> str:
    return f"The sheet is for the turn of {turn}, and this is the turn of {world.year}."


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

    def placed(remarks: list[tuple[int | None, str]]) -> list[Remark]:
        return [Remark(*((0, "") if at is None else draft.lines[at]), text) for at, text in remarks]

    faults = sorted(faults + placed(found.faults), key=lambda fault: fault.line)
    return Checked(draft, found, faults, draft.left_out + placed(found.warnings))


class SubmitOrders(Command):
    """Hand in an order sheet, in place of any earlier one."""

    kind = "orders submit"
    positional = ("sheet",)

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
    _left_out: tuple[str, ...] = ()

    def bound(self, binding: Binding) -> Self:
        if self.sheet is None:
            return super().bound(binding)
        world = binding.world
        given = world.factions.find(self.faction) if self.faction else None
        checked = check_sheet(self.sheet, binding, self.orders, given)
        draft = checked.draft
        if given and draft.faction and draft.faction is not given:
            raise Refused(f"The sheet says that it is of {draft.faction.name}, not {given.name}.")
        orders, faults = checked.taken(world, bool(self.partial))
        assert draft.faction
        held = [HeldLine(**asdict(fault)) for fault in faults]
        # What an earlier version held back stays before the GM through a correction.
        kept = held or self.held
        read = type(self)(faction=draft.faction.id, turn=world.year, orders=orders, held=kept)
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
            held=tuple(self.held) if self.held else None,
        )

    def remarks(self, world: World) -> Remarks:
        found = review(world, world.factions.find(self.faction).id, self.orders)
        warnings = list(self._left_out)
        warnings += [f"line {each.line} was not taken: {each.message}" for each in self.held or ()]
        warnings += [
            text if index is None else f"Order {index + 1}: {text}"
            for index, text in found.warnings
        ]
        return {"missing": missing_sheets(world)} | ({"warnings": warnings} if warnings else {})

    def spelt(self) -> str:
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
                raise Refused('Change a sheet by the number of an order: "2=move Host: Ford".')
            texts[int(number)] = text
        # As items of a list, none can be taken for chat. With no header, each has its own number.
        sheet = "\n".join(f"[*]{texts[number]}" for number in sorted(texts))
        return type(self)(sheet=sheet, faction=self.faction, orders=self.orders, held=self.held)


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
