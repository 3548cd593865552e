"""Orders that are allowed, but that will have no effect where they stand."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.orders.actions import MARCHES
from ledger.games.last_war.orders.conditions import AT_SEA, ON_LAND
from ledger.games.last_war.reading.writing import order_line
from ledger.games.last_war.realm.allegiance import at_war, may_cross
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.war.movement import allowance, barrier, shortest_way
from ledger.plugin.troops import units_of
from ledger.plugin.words import listed, say
from ledger.plugin.world import Region, World

_MAY_FIGHT = (*MARCHES, *ON_LAND, *AT_SEA)


def idle_orders(world: World, faction: int, orders: Sequence[Order]) -> Iterator[tuple[int, str]]:
    """Each with the index of its order."""
    for index, order in enumerate(orders):
        earlier = [each for each in orders[:index] if each.army == order.army]
        later = [each for each in orders[index + 1 :] if each.army == order.army]
        if order.action in ("assign", "mage"):
            warning = _too_late(world, order, earlier)
        elif order.action == "react":
            warning = _replaced(order, later) or _out_of_reach(
                world, faction, order, earlier + later
            )
        elif order.action in ("deploy", "tactic"):
            warning = _replaced(order, later)
        else:
            warning = _passage(world, faction, order, earlier)
        if warning:
            yield index, warning


def _too_late(world: World, order: Order, earlier: Sequence[Order]) -> str | None:
    fought = [each for each in earlier if each.action in (*ON_LAND, *AT_SEA)]
    fought = fought or [each for each in earlier if each.action in _MAY_FIGHT]
    if not fought:
        return None
    name = world.names[order.target or 0]
    return say(
        '{name} takes up the post only after "{text}", too late for it. Put this first.',
        *(name, order_line(fought[-1].text)),
    )


def _replaced(order: Order, later: Sequence[Order]) -> str | None:
    for other in later:
        sets_tactic = order.action == "tactic" and other.plan and other.plan.tactic
        if other.action == order.action or sets_tactic:
            return say(
                'This has no effect, since "{text}" takes its place from the turn\'s start.',
                order_line(other.text),
            )
    return None


def _passage(world: World, faction: int, order: Order, earlier: Sequence[Order]) -> str | None:
    if not order.action.endswith("passage") or any(e.target == order.target for e in earlier):
        return None
    granted = order.target in LastWar.of(world).tied(faction, "passage")
    if granted != (order.action == "grant passage"):
        return None
    other = world.names[order.target or 0]
    if granted:
        return say("This has no effect, since {other} has passage already.", other)
    return say("This has no effect, since {other} has no passage.", other)


def _out_of_reach(world: World, faction: int, order: Order, others: Sequence[Order]) -> str | None:
    """It may fire from where the army starts, or from the end of any march, with what is left."""
    if not (army := world.armies.get(order.army or 0)):
        return None
    units = list(units_of(world, army))
    steps = allowance(world, army.faction, army.id, units)
    stands = [(army.region, steps)]
    for march in (each for each in others if each.action in MARCHES and each.regions):
        way = march.regions or ()
        stands.append((way[-1], steps := steps - len(way)))

    def reaches(is_goal: Callable[[Region], bool]) -> bool:
        def is_open(region: Region) -> bool:
            lawful = may_cross(world, faction, region) or at_war(world, faction, region.owner)
            return not barrier(world, units, region) and (lawful or is_goal(region))

        starts = ((world.regions[place], max(0, left)) for place, left in stands)
        return any(shortest_way(world, start, is_goal, is_open, left) for start, left in starts)

    if not order.regions:
        idle = not reaches(lambda region: region.owner == faction)
        return (
            say("{army} can reach no other region of yours, so this cannot fire.", army.name)
            if idle
            else None
        )
    far = [goal for goal in order.regions if not reaches(partial(_is, goal))]
    places = listed((world.names[goal] for goal in far), "or")
    return (
        say("{army} cannot march to {places}, so this cannot fire there.", army.name, places)
        if far
        else None
    )


def _is(goal: int, region: Region) -> bool:
    return region.id == goal
