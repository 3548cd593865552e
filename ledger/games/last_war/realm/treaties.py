"""Peace on terms: land that is ceded, and tribute."""

from itertools import count

from ledger.games.last_war.events.orders import Terms, Tribute
from ledger.games.last_war.events.realm_orders import RegionCeded
from ledger.games.last_war.realm import diplomacy
from ledger.plugin.events import Events, KeyKept
from ledger.plugin.orders import contract_made
from ledger.plugin.values import Day, Refused, limits, slug
from ledger.plugin.words import say
from ledger.plugin.world import World


def make_peace_on(terms: Terms | None, world: World, day: Day, faction: int, other: int) -> Events:
    """All of the terms are met, or there is no peace."""
    diplomacy.require_war(world, faction, other)
    other_side = {faction: other, other: faction}
    ceded = (
        sorted(terms.ceded.items(), key=lambda each: world.regions[each[0]].key) if terms else []
    )
    for region in (world.regions[each] for each, _ in ceded):
        if region.owner not in other_side or region.holder not in other_side:
            raise Refused(
                say("{region} is in other hands by now, and cannot be ceded.", region.name)
            )
    # First, or the peace would send home whoever holds the city of a region that is to be theirs.
    for region_id, giver in ceded:
        if world.regions[region_id].owner == giver:
            yield RegionCeded(day=day, faction=giver, region=region_id, other=other_side[giver])
    yield from diplomacy.make_peace(world, day, faction, other)
    if terms and terms.tribute:
        yield from _tribute(world, day, terms.tribute, other_side[terms.tribute.payer])


def _tribute(world: World, day: Day, tribute: Tribute, payee: int) -> Events:
    year = world.calendar.date(day).year - 1
    parties = [world.factions[each] for each in (tribute.payer, payee)]
    title, first_title = (
        f"Tribute of {year} from {one} to {other}"[: limits.NAME_LENGTH - 10]
        for one, other in ((each.name for each in parties), (each.key for each in parties))
    )
    if slug(title) != slug(first_title):
        yield KeyKept(day=day, thing=world.next_rule_id, key=slug(first_title))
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
        category=diplomacy.TRIBUTE,
    )
