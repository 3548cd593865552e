"""The standard spelling of a march: its stops are read, and the way between them is filled in."""

from collections.abc import Sequence

from ledger.games.last_war import settings
from ledger.games.last_war.reading.realm_spelling import Details
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.vocabulary import pattern
from ledger.games.last_war.war.movement import allowance
from ledger.games.last_war.war.wayfinding import Wayfinder
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Region


def spelt(regions: Sequence[Region]) -> str:
    return " > ".join(region.name for region in regions)


def _steps_left(sheet: SheetSoFar, army: int, action: str) -> int:
    world = sheet.world
    owner = world.armies[army].faction if army in world.armies else sheet.faction.id
    forced = action == "forced march" or army in sheet.forced
    extra = forced * settings.FORCED_MARCH(world.house_rules)
    return allowance(world, owner, army, sheet.units[army]) + extra - sheet.steps[army]


def read(sheet: SheetSoFar, army: int, action: str, text: str) -> Details:
    """A way that lists every region is taken as it is, and the check says if it is too long."""
    world, (near, *far) = sheet.world, pattern(", ?@towards ").split(text, 1)
    stops, onward = sheet.regions.several(near), sheet.regions.several("".join(far))
    # A forced march with no way of its own presses on towards the army's goal.
    pressing_on = not stops and army in sheet.onward
    if pressing_on:
        stops = [world.regions[each] for each in sheet.onward[army]]
    finder = Wayfinder(
        world, sheet.faction.id, sheet.units[army], sheet.enemies, sheet.former_allies
    )
    way = finder.way(world.regions[sheet.places[army]], stops)
    steps, was_found = _steps_left(sheet, army, action), pressing_on or len(way) > len(stops)
    if was_found and len(way) > steps and action in ("move", "forced march"):
        if steps < 1:
            raise Refused(say("The army can march no further in this turn."))
        ahead = list(stops)
        for region in way[:steps]:
            ahead = ahead[1:] if region is ahead[0] else ahead
        way, onward = way[:steps], ahead + onward
    fields = {"regions": tuple(r.id for r in way), "onward": tuple(r.id for r in onward) or None}
    return fields, f"{spelt(way)}, towards {spelt(onward)}" if onward else spelt(way)
