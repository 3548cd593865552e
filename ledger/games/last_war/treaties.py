"""Peace on terms: land that is ceded, and tribute."""

from itertools import count

from ledger.games.last_war import diplomacy
from ledger.games.last_war.events.orders import Terms, Tribute
from ledger.games.last_war.events.realm_orders import RegionCeded
from ledger.rules.books.contracts import contract_made
from ledger.rules.command import Events
from ledger.values import limits
from ledger.values.calendar import Day
from ledger.values.errors import Refused
from projections.world import World


def make_peace_on(terms: Terms | None, world: World, day: Day, faction: int, other: int) -> Events:
    """All of the terms are met, or there is no peace."""
    diplomacy.require_war(world, faction, other)
    other_side = {faction: other, other: faction}
    ceded = (
        sorted(terms.ceded.items(), key=lambda each: world.regions[each[0]].key) if terms else []
    )
    for region in (world.regions[each] for each, _ in ceded):
        if region.owner not in other_side or region.holder not in other_side:
            raise Refused(f"{region.name} is in other hands by now, and cannot be ceded.")
    # First, or the peace would send home whoever holds the city of a region that is to be theirs.
    for region_id, giver in ceded:
        if world.regions[region_id].owner == giver:
            yield RegionCeded(day=day, faction=giver, region=region_id, other=other_side[giver])
    yield from diplomacy.make_peace(world, day, faction, other)
    if terms and terms.tribute:
        yield from _tribute(world, day, terms.tribute, other_side[terms.tribute.payer])


def _tribute(world: World, day: Day, tribute: Tribute, payee: int) -> Events:
    year = world.calendar.date(day).year - 1
    title = f"Tribute of {year} from {world.names[tribute.payer]} to {world.names[payee]}"
    title = title[: limits.NAME_LENGTH - 10]
    names = (title if nth == 1 else f"{title} {nth}" for nth in count(1))
    yield contract_made(
        world,
        day,
        contract=world.next_rule_id,
        name=next(name for name in names if not world.contracts.named(name)),
        payer=tribute.payer,
        payee=payee,
        amount=tribute.amount,
        every=world.calendar.paydays_a_year,
        times=tribute.turns,
        category="tribute",
    )
