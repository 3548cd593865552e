"""A realm's sheet: written from its wishes, read as any other is, and handed in."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ledger.games.last_war.autoplay.economy import Economy
from ledger.games.last_war.autoplay.knowledge import Knowledge
from ledger.games.last_war.autoplay.statecraft import Statecraft
from ledger.games.last_war.autoplay.tempers import TEMPERS, Temper
from ledger.games.last_war.autoplay.warfare import warfare
from ledger.games.last_war.autoplay.wishes import Line, granted
from ledger.games.last_war.events.orders import HeldLine, Reason
from ledger.games.last_war.orders.checks import review
from ledger.games.last_war.orders.commands import SubmitOrders
from ledger.games.last_war.reading.order_spelling import standard_order
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.state import LastWar, own_writers
from ledger.plugin.commands import Binding, Command
from ledger.plugin.values import Refused
from ledger.plugin.world import World


def lines_for(world: World, faction: int, temper: Temper) -> list[Line]:
    knows = Knowledge(world, faction, temper)
    statecraft, economy = Statecraft(knows), Economy(knows)
    wishes = [
        *statecraft.wishes(is_ready_for_war=economy.is_ready_for_war),
        *warfare(knows, statecraft.spared),
        *economy.wishes(),
    ]
    return granted(wishes, world.house_rules, economy.coins, economy.upkeep)


def sheet_of(world: World, faction: int, lines: Sequence[Line]) -> SubmitOrders:
    """A line that cannot be read, as with a very odd name, is held back for the GM."""
    sheet = SheetSoFar(Binding(world, world.last_id), world.factions[faction])
    orders, reasons, held = [], [], []
    for number, line in enumerate(lines, 1):
        try:
            order = standard_order(sheet, line.text)
        except Refused as fault:
            held.append(HeldLine(line=number, text=line.text, message=str(fault)))
        else:
            assert order
            orders.append(order)
            reasons.append(Reason(order=order.text, reason=line.reason))
    return SubmitOrders(
        faction=faction, turn=world.year, orders=orders, held=held or None, reasons=reasons
    )


def without_faults(world: World, sheet: SubmitOrders) -> SubmitOrders:
    """What the rules refuse is held back too, so that no realm can stop the clock."""
    orders, held = list(sheet.orders), list(sheet.held or ())
    while faults := review(world, int(sheet.faction), orders).faults:
        index, fault = faults[0]
        text = orders.pop(index or 0).text
        held.append(HeldLine(line=(index or 0) + 1, text=text, message=str(fault)))
    return sheet.model_copy(update={"orders": orders, "held": held or None})


def temper_of(world: World, faction: int) -> Temper:
    return TEMPERS.get(LastWar.of(world).state(faction).temper, TEMPERS["steady"])


def writers(world: World, also: int | None = None) -> list[int]:
    """Those with an offer to make write first, so that the rest can answer it."""

    def place(faction: int) -> tuple[bool, str]:
        statecraft = Statecraft(Knowledge(world, faction, temper_of(world, faction)))
        return not any(statecraft.proposals()), world.factions[faction].key

    return sorted({*own_writers(world), *filter(None, [also])}, key=place)


def written_for(world: World, faction: int) -> SubmitOrders:
    return sheet_of(world, faction, lines_for(world, faction, temper_of(world, faction)))


def hand_in(faction: int, world: Callable[[], World], play: Callable[[Command], object]) -> None:
    sheet = written_for(world(), faction)
    with suppress(Refused):
        play(sheet)
        return
    play(without_faults(world(), sheet))


def write_orders(world: Callable[[], World], play: Callable[[Command], object]) -> None:
    for faction in writers(world()):
        hand_in(faction, world, play)
