"""Which of these events a correction can keep, and what becomes of orders that it overtakes."""

from ledger.events.base import Event
from ledger.games import last_war
from ledger.games.last_war.events import conquests, orders, postures, realm_orders, sieges, states
from ledger.games.last_war.state import LastWar
from ledger.rules import outcomes
from ledger.rules.command import Events
from ledger.rules.outcomes import Fit, rebased, refit, stands
from projections.world import World

outcomes.TURNS[orders.TurnBegan] = orders.TurnEnded
outcomes.RECKONED.add(states.RevenueAssessed)
outcomes.BOOKKEEPING["last-war"] = lambda *given: last_war.revenue.assess_revenue(*given)

stands(orders.TurnEvent, orders.SheetEvent, postures.Postured, states.StateChanged, states.Dealing)
stands(states.WarDeclared, states.PeaceMade, gist="faction other")
stands(states.AllianceMade, states.AllianceEnded, gist="faction other")
stands(sieges.SiegeEvent, sieges.CityFell, gist="region faction")
stands(sieges.SiegeLaid, sieges.SiegeLeft, gist="region army")
stands(sieges.SiegeRolled, gist="region held")
stands(sieges.UnitLostWithCity, gist="unit")
stands(conquests.RegionConquered, conquests.RegionFreed, gist="region faction")
stands(realm_orders.RegionCeded, gist="region other")
stands(conquests.RegionRavaged, gist="region act amount")


@outcomes.is_settled.register
def _is_resolved(event: orders.SheetEvent, end: World) -> bool:
    return event.turn < end.year


@refit.register
def _change_state(event: states.StateEvent, fit: Fit) -> Events:
    before, now = LastWar.of(fit.was).state(fit.told.faction), LastWar.of(fit.now)
    state = rebased(before, event.state, now.state(event.faction), "slaves prisoners")
    scales = ("stability", "honour", "standing", "rumours")
    moved = {
        each: getattr(now.state(event.faction), each)
        + getattr(event.state, each)
        - getattr(before, each)
        for each in scales
    }
    yield event.model_copy(update={"state": state.model_copy(update=moved)})


@refit.register
def _take_posture(event: postures.Postured, fit: Fit) -> Events:
    before, now = LastWar.of(fit.was).posture(fit.told.army), LastWar.of(fit.now)
    posture = rebased(before, fit.told.posture, now.posture(event.army), swapped=event.posture)
    yield event.model_copy(update={"posture": posture})


@refit.register
def _scar(event: conquests.Scarred, fit: Fit) -> Events:
    before, now = LastWar.of(fit.was).scars(fit.told.region), LastWar.of(fit.now)
    counts = "unrest plunders"
    scars = rebased(before, fit.told.scars, now.scars(event.region), counts, event.scars)
    yield event.model_copy(update={"scars": scars})


def _if(fits: object, event: Event, fit: Fit) -> Events:
    yield from [event] if fits else fit.cut(event.subjects()[0])


@refit.register
def _lay_siege(event: sieges.SiegeLaid, fit: Fit) -> Events:
    army = fit.now.armies[event.army]
    return _if(army.region == event.region and not fit.now.is_besieging(army), event, fit)


@refit.register
def _leave_siege(event: sieges.SiegeLeft, fit: Fit) -> Events:
    if (siege := fit.now.sieges.get(event.region)) and event.army in siege.armies:
        yield event.model_copy(update={"lifted": siege.armies == [event.army]})


@refit.register
def _roll_siege(event: sieges.SiegeRolled, fit: Fit) -> Events:
    return _if(event.region in fit.now.sieges, event, fit)


@refit.register
def _hand_in(event: orders.OrdersSubmitted, fit: Fit) -> Events:
    return last_war.overtaken.as_told(event, fit)


@refit.register
def _withdraw(event: orders.OrdersWithdrawn, fit: Fit) -> Events:
    return _if(event.faction in LastWar.of(fit.now).sheets, event, fit)


@refit.register
def _point_at_order(event: orders.OrderEvent, fit: Fit) -> Events:
    """An order moves up when one before it is left out."""
    was = LastWar.of(fit.was).sheets.get(fit.told.faction, ())
    sheet = LastWar.of(fit.now).sheets.get(event.faction, ())
    places = [nth for nth, order in enumerate(sheet, 1) if order.text == event.text]
    if sheet and len(sheet) == len(was):
        yield event
    elif places:
        yield event.model_copy(update={"priority": places[0]})


outcomes.SECOND_TRIES["orders submit"] = lambda *given: last_war.overtaken.hand_in(*given)
outcomes.SECOND_TRIES["orders strike"] = lambda *given: last_war.overtaken.strike(*given)
