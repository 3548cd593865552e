"""The sheet that a faction would write for itself."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from ledger.games.last_war.autoplay import sheets
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.views.order_sheets import heading_of
from ledger.plugin.orders import Trial
from ledger.plugin.values import Date, Dice
from ledger.plugin.words import joined
from ledger.plugin.world import Faction, World


@dataclass(frozen=True, kw_only=True)
class SuggestedOrder:
    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    faction: str
    turn: int
    temper: str
    orders: list[SuggestedOrder]
    # A sheet that can be changed and handed in, with each reason as a comment.
    text: str


def suggestion_for(world: World, faction: Faction, seed: str) -> Suggestion:
    """It is written on the year's last day, after those whose offers it would have before it."""
    trial, calendar = Trial(world), world.calendar
    list(trial.advance(calendar.date(calendar.day(Date(world.year + 1, 1, 1)) - 1), seed))
    dice = Dice(seed, trial.world.says)
    for other in takewhile(faction.id.__ne__, sheets.writers(trial.world, faction.id)):
        sheets.hand_in(other, lambda: trial.world, lambda sheet: trial.give(sheet, dice))
    sheet = sheets.without_faults(trial.world, sheets.written_for(trial.world, faction.id))
    reasons = {each.order: each.reason for each in sheet.reasons or ()}
    orders = [SuggestedOrder(text=each.text, reason=reasons[each.text]) for each in sheet.orders]
    lines = [heading_of(world, faction)]
    for reason, alike in groupby(orders, lambda order: order.reason):
        lines += (joined(["#", reason]), *(order_line(order.text, world) for order in alike))
    return Suggestion(
        faction=faction.name,
        turn=world.year,
        temper=LastWar.of(world).state(faction.id).temper,
        orders=orders,
        text=joined(lines, "\n"),
    )
