"""How a correction fits the outcomes that it keeps to the world as it now is."""

from ledger.games.last_war.events import conquests, orders, postures, sieges, specials, states
from ledger.games.last_war.orders import overtaken
from ledger.games.last_war.realm.revenue import assess_revenue
from ledger.games.last_war.state import LastWar, is_besieging, sieges_in
from ledger.plugin.events import Event, Events
from ledger.plugin.outcomes import Fit, Keeping, is_settled, rebased, refit
from ledger.plugin.world import World

KEEPING = Keeping(
    turns={orders.TurnBegan: orders.TurnEnded},
    reckoned=(states.RevenueAssessed,),
    bookkeeping=assess_revenue,
    quiet_year=overtaken.end_a_quiet_year,
    second_tries={"orders submit": overtaken.hand_in, "orders strike": overtaken.strike},
)
refit.register(overtaken.as_told)
refit.register(overtaken.begin_as_told)


@is_settled.register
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
    return _if(army.region == event.region and not is_besieging(fit.now, army), event, fit)


@refit.register
def _leave_siege(event: sieges.SiegeLeft, fit: Fit) -> Events:
    if (siege := sieges_in(fit.now).get(event.region)) and event.army in siege.armies:
        yield event.model_copy(update={"lifted": siege.armies == [event.army]})


@refit.register
def _roll_siege(event: sieges.SiegeRolled, fit: Fit) -> Events:
    return _if(event.region in sieges_in(fit.now), event, fit)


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


@refit.register
def _point_at_special(event: specials.SpecialEvent, fit: Fit) -> Events:
    if isinstance(event, specials.AnswerPrepared) or LastWar.of(fit.was).resolving:
        sheet = LastWar.of(fit.now).sheets.get(event.faction, ())
        places = [nth for nth, order in enumerate(sheet, 1) if order.text == event.text]
        if not places:
            return
        if event.priority not in places:
            event = event.model_copy(update={"priority": places[0]})
    yield event
