"""Prisoners of war, who must be fed."""

from ledger.games.last_war import settings
from ledger.games.last_war.events.hardships import PrisonersFed, PrisonersStarved
from ledger.games.last_war.realm.states import changed
from ledger.games.last_war.state import LastWar
from ledger.plugin.events import Events
from ledger.plugin.values import ONE, Day, divide_up
from ledger.plugin.words import say
from ledger.plugin.world import Faction, World


def _ration(world: World, faction: int) -> int:
    """This turn's order counts wherever it stands on the sheet."""
    war = LastWar.of(world)
    orders = (order for order in war.sheets.get(faction, ()) if order.action == "feed prisoners")
    return [war.state(faction).prisoner_food, *(order.amount or 0 for order in orders)][-1]


def _keep(world: World, day: Day, captor: Faction) -> Events:
    rules, state = world.house_rules, LastWar.of(world).state(captor.id)
    mouths, price = settings.PEOPLE(rules), settings.PRISONER_FOOD(rules)
    food = min(_ration(world, captor.id), divide_up(state.prisoners, mouths))
    food = min(food, captor.treasury // price) if price else food
    fed = min(state.prisoners, food * mouths)
    if food and price:
        yield PrisonersFed(day=day, faction=captor.id, amount=-food * price, food=food, fed=fed)
    unfed = state.prisoners - fed
    if deaths := divide_up(unfed * settings.STARVATION(rules), ONE):
        left = state.model_copy(update={"prisoners": state.prisoners - deaths})
        yield PrisonersStarved(day=day, faction=captor.id, state=left, unfed=unfed, deaths=deaths)
        cruelty = settings.CRUELTY(rules)
        yield from changed(world, day, captor.id, say("starving prisoners"), None, **cruelty)


def keep_prisoners(world: World, day: Day) -> Events:
    """It comes before the turn's battles, so that a captor always has a sheet to feed them by."""
    for captor in world.factions.values():
        if LastWar.of(world).state(captor.id).prisoners:
            yield from _keep(world, day, captor)
