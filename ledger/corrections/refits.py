"""Fitting the core's events to a corrected world, when they are kept as outcomes."""

from ledger.events.base import Event, Payment, UnitEvent
from ledger.events.battles import BattleBegan, CasualtiesTaken, EquipmentRepaired
from ledger.events.books import ObligationClosed
from ledger.events.campaign import KeyKept
from ledger.events.fates import MenLost
from ledger.events.profiles import SheetChanged
from ledger.events.realm import ArmyDisbanded, ArmyMoved, Land, UnitJoinedArmy, UnitLeftArmy
from ledger.events.training import TrainingEnded
from ledger.events.units import (
    Blended,
    Body,
    Emptied,
    Founded,
    MoraleChanged,
    Mustered,
    UnitAbsorbed,
    UnitDetached,
    UnitMerged,
    UnitSplit,
)
from ledger.rules.command import Events
from ledger.rules.outcomes import Fit, rebased, refit
from ledger.rules.realm.armies import break_up
from ledger.rules.rulebook import Rulebook
from ledger.rules.upkeep import formulas
from ledger.rules.upkeep.aftermath import Loss, aftermath, repair
from ledger.rules.upkeep.bodies import blend, body_of, destroy_if_empty
from ledger.rules.upkeep.reorganising import hand_over_men
from ledger.values.fixed import within


def fitted(event: Event, fit: Fit) -> Events:
    """First what holds for an event of any game, and then what its own type declares."""
    now, told = fit.now, fit.told
    if isinstance(event, UnitEvent) and not isinstance(event, Founded):
        unit = now.units[event.unit]
        event = event.model_copy(update={"faction": unit.faction})
        if unit.gone:
            yield from fit.cut(unit.id)
            return
    army = now.armies.get(getattr(event, "army", None) or 0)
    if army and army.gone and not fit.was.armies[told.army].gone:
        yield from fit.cut(army.id)
        return
    region = now.regions.get(getattr(event, "region", None) or 0)
    if region and isinstance(getattr(event, "land", None), Land):
        before = fit.was.regions[told.region].land
        land = rebased(before, told.land, region.land, "population income")
        event = event.model_copy(update={"land": land})
    if isinstance(event, Payment) and not isinstance(event, EquipmentRepaired):
        payer = event.faction if event.amount < 0 else getattr(event, "other", None)
        if payer and (has := now.factions[payer].treasury) < abs(event.amount):
            yield from fit.cut(payer, "coins", abs(event.amount), has)
            event = event.model_copy(update={"amount": has if event.amount > 0 else -has})
    order = event.by_order and Rulebook.of(now).order_sheets.order_now(event.by_order, fit)
    for each in refit(event.model_copy(update={"by_order": None}), fit):
        yield each.following(order)


@refit.register
def _keep_key(event: KeyKept, fit: Fit) -> Events:
    if event.thing not in fit.now.first_keys:
        yield event


@refit.register
def _close(event: ObligationClosed, fit: Fit) -> Events:
    """A turn can end a contract, which the books may have closed by now."""
    if event.obligation in fit.now.dues:
        owed = fit.now.obligation(event.obligation).outstanding
        yield event.model_copy(update={"written_off": owed})


@refit.register
def _begin(event: BattleBegan, fit: Fit) -> Events:
    there = fit.now.units.__contains__
    sides = {
        side: tuple(filter(there, getattr(event, side))) for side in ("attackers", "defenders")
    }
    yield event.model_copy(update=sides)


@refit.register
def _take_casualties(event: CasualtiesTaken, fit: Fit) -> Events:
    unit = fit.now.units[event.unit]
    lost = min(event.losses, unit.men)
    wounded = (event.losses - event.dead) * lost // (event.losses or 1)
    if unit.roll:
        yield from aftermath(
            fit.now, event.day, event.battle, Loss(unit, lost, event.routed, wounded)
        )
    yield from fit.cut(unit.id, "men", event.losses, lost)


@refit.register
def _lose_men(event: MenLost, fit: Fit) -> Events:
    """A fate that befell a whole unit still befalls the whole of it."""
    unit, whole = fit.now.units[event.unit], not (event.men or event.wounded)
    lost = unit.men if whole else min(event.lost, unit.men)
    hurt = unit.wounded if whole else min(event.lost_wounded, unit.wounded)
    if unit.roll:
        left = {"men": unit.men - lost, "wounded": unit.wounded - hurt}
        yield event.model_copy(update={"lost": lost, "lost_wounded": hurt, **left})
        yield from destroy_if_empty(unit, event.day)
    yield from fit.cut(unit.id, "men", event.lost + event.lost_wounded, lost + hurt)


@refit.register
def _merge(event: UnitMerged, fit: Fit) -> Events:
    """The host takes in the men that the unit has now."""
    unit, host = fit.now.units[event.unit], fit.now.units[event.into]
    yield from hand_over_men(fit.now, unit, host) if unit.roll and host.roll else fit.cut(unit.id)


@refit.register
def _absorb(event: UnitAbsorbed, fit: Fit) -> Events:
    """It came with the merging."""
    yield from ()


@refit.register
def _empty(event: Emptied, fit: Fit) -> Events:
    unit = fit.now.units[event.unit]
    roll = unit.roll
    yield event.model_copy(update={"men": unit.men, "wounded": unit.wounded})
    if roll and not unit.gone:
        yield from destroy_if_empty(unit, event.day)
    if not unit.gone:
        yield from fit.cut(unit.id, "men", event.men + event.wounded, roll)


@refit.register
def _muster(event: Mustered, fit: Fit) -> Events:
    if isinstance(event, Founded):
        yield event
        return
    before, now = body_of(fit.was.units[fit.told.unit]), body_of(fit.now.units[event.unit])
    if isinstance(event, Blended):
        yield event.model_copy(update={"before": now, "body": blend(now, event.joined)})
    else:
        body = rebased(before, event.body, now, " ".join(Body.model_fields))
        yield event.model_copy(update={"body": body})


@refit.register
def _detach(event: UnitDetached, fit: Fit) -> Events:
    giver = fit.now.units[event.other]
    men = min(event.body.men, giver.men)
    body = body_of(giver, men=men, wounded=giver.wounded * men // (giver.men or 1))
    yield event.model_copy(update={"body": body, "type": giver.type, "mount": giver.mount})
    yield from fit.cut(giver.id, "men", event.body.men, men)


@refit.register
def _split(event: UnitSplit, fit: Fit) -> Events:
    unit, part = fit.now.units[event.unit], fit.now.units[event.other]
    rest = body_of(unit, men=unit.men - part.men, wounded=unit.wounded - part.wounded)
    yield event.model_copy(update={"body": rest, "men": part.men, "wounded": part.wounded})
    if part.roll:
        yield from destroy_if_empty(unit, event.day)


@refit.register
def _repair(event: EquipmentRepaired, fit: Fit) -> Events:
    unit = fit.now.units[event.unit]
    if not unit.roll:
        return
    whole, coins = repair(unit, event.day), fit.now.factions[unit.faction].treasury
    affordable = whole.men if -whole.amount <= coins else coins // unit.kit_price
    if affordable or not whole.men:
        yield repair(unit, event.day, affordable)
    yield from fit.cut(unit.faction, "coins", -whole.amount, affordable * unit.kit_price)


@refit.register
def _change_morale(event: MoraleChanged, fit: Fit) -> Events:
    before = fit.now.units[event.unit].morale
    morale = before + event.morale - event.before
    morale = within(formulas.LOWEST_MORALE, morale, formulas.HIGHEST_MORALE)
    yield event.model_copy(update={"before": before, "morale": morale})


@refit.register
def _change_profile(event: SheetChanged, fit: Fit) -> Events:
    unit = fit.now.units[event.unit]
    profile = Rulebook.of(fit.now).profile_in(event.system).of(unit, fit.now.house_rules)
    changes = {field: (getattr(profile, field), new) for field, (_, new) in event.changes.items()}
    yield event.model_copy(update={"changes": changes})


@refit.register
def _end_training(event: TrainingEnded, fit: Fit) -> Events:
    if fit.now.units[event.unit].training and fit.was.units[fit.told.unit].roll:
        yield event


@refit.register
def _leave(event: UnitLeftArmy, fit: Fit) -> Events:
    """A unit that left only because nobody was left in it stays, if now somebody is."""
    if fit.now.units[event.unit].army == event.army and fit.was.units[fit.told.unit].roll:
        yield event


@refit.register
def _join(event: UnitJoinedArmy, fit: Fit) -> Events:
    unit = fit.now.units[event.unit]
    if unit.roll and unit.army is None and unit.faction == fit.now.armies[event.army].faction:
        yield event
    elif unit.army != event.army:
        yield from fit.cut(unit.id)


@refit.register
def _move(event: ArmyMoved, fit: Fit) -> Events:
    if (left := fit.now.armies[event.army].region) != event.region:
        yield event.model_copy(update={"left": left})


@refit.register
def _disband(event: ArmyDisbanded, fit: Fit) -> Events:
    return break_up(fit.now, event.day, fit.now.armies[event.army])
