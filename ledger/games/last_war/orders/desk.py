"""How the core hands Last War its players' sheets."""

from collections.abc import Sequence

from ledger.games.last_war.events.orders import HeldLine, OrdersSubmitted, OrdersWithdrawn
from ledger.games.last_war.orders import batches, overtaken, specials
from ledger.games.last_war.orders.checks import review
from ledger.games.last_war.orders.commands import SubmitOrders, WithdrawOrders, as_a_list
from ledger.games.last_war.reading.sheets import read_sheet
from ledger.games.last_war.realm.offers import offers_to, with_offers
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.views import drafts
from ledger.plugin.commands import Binding, Command
from ledger.plugin.events import Event
from ledger.plugin.sheets import OfferReceived, OrderSheets, PlannedMarch, SheetChange
from ledger.plugin.values import validated
from ledger.plugin.words import say
from ledger.plugin.world import Viewer, World


class Desk(OrderSheets):
    page = "/turn"
    draft = staticmethod(drafts.draft_of)
    hand_in = staticmethod(batches.hand_in)
    unanswered = staticmethod(specials.unanswered)
    order_now = staticmethod(overtaken.order_now)

    def standing(self, world: World, faction: int) -> list[str] | None:
        orders = LastWar.of(world).sheets.get(faction)
        return None if orders is None else [order.text for order in orders]

    def change_in(self, event: Event) -> SheetChange | None:
        if isinstance(event, OrdersSubmitted):
            return SheetChange(event.faction, event.turn, [order.text for order in event.orders])
        if isinstance(event, OrdersWithdrawn):
            return SheetChange(event.faction, event.turn, None)
        return None

    def orders_in(self, world: World, text: str, faction: int) -> list[str]:
        sheet = read_sheet(text, Binding(world, world.last_id), (), world.factions[faction])
        return [order.text for order in sheet.orders]

    def marches(self, world: World, viewer: Viewer) -> list[PlannedMarch]:
        return [
            march
            for faction, orders in LastWar.of(world).sheets.items()
            if viewer.is_gm or viewer.faction == faction
            for march in drafts.marches_in(world, review(world, faction, orders))
        ]

    def submission(
        self, text: str, faction: int | str | None = None, partial: bool = False
    ) -> Command:
        fields = {"sheet": text, "faction": faction or 0, "partial": partial or None}
        return validated(SubmitOrders, fields)

    def as_shown(self, world: World, text: str, faction: int, orders: Sequence[str]) -> Command:
        accepting = as_a_list(each for each in orders if each.startswith("accept "))
        seen = read_sheet(accepting, Binding(world, world.last_id), (), world.factions.get(faction))
        fields = {"sheet": text, "written": text, "faction": faction, "orders": seen.orders}
        return validated(SubmitOrders, fields)

    def offers(self, world: World, faction: int) -> list[OfferReceived]:
        return [each.received(world.names) for each in offers_to(world, faction)]

    def with_offers(self, published: World, now: World, faction: int) -> World:
        return with_offers(published, now, faction)

    def salvage(self, faction: int, turn: int, orders: Sequence[str], text: str) -> list[Command]:
        cause = say("It was possible in what has been published, and is not now.")
        held = [HeldLine(line=nth, text=it, message=cause) for nth, it in enumerate(orders, 1)]
        return [
            SubmitOrders(sheet=as_a_list(orders), faction=faction, partial=True, written=text),
            SubmitOrders(faction=faction, turn=turn, held=held, written=text),
        ]

    def withdrawal(self, faction: int) -> Command:
        return WithdrawOrders(faction=faction)
