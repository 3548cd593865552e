"""The names of a turn's battles. The log keeps their English, and a report words them anew."""

from itertools import product
from typing import Literal

from ledger.plugin.words import glossary_of, say, template
from ledger.plugin.world import World

Clash = Literal["battle", "storming"]

# The first in a region and a year, those that have an ordinal, and any beyond.
_NAMES: dict[Clash, tuple[str, str, str]] = {
    "battle": (
        template("The Battle of {region} ({year})"),
        template("The {nth} Battle of {region} ({year})"),
        template("The Battle of {region} ({year}, no. {nth})"),
    ),
    "storming": (
        template("The Storming of {region} ({year})"),
        template("The {nth} Storming of {region} ({year})"),
        template("The Storming of {region} ({year}, no. {nth})"),
    ),
}
_ORDINALS = {
    "battle": glossary_of("of a battle", "Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth"),
    "storming": glossary_of(
        "of a storming", "Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth"
    ),
}


def battle_name(clash: Clash, region: str, year: int, nth: int) -> str:
    first, later, numbered = _NAMES[clash]
    ordinals = dict(enumerate(_ORDINALS[clash].values(), 2))
    if nth in ordinals:
        return say(later, ordinals[nth], region, year)
    return say(first, region, year) if nth == 1 else say(numbered, region, year, nth)


def as_message(world: World, stored: str) -> str:
    """The name of a battle of the turn in play. One that the GM chose stays as it is."""
    regions = [region.name for region in world.regions.values() if region.name in stored]
    years, counts = (world.year - 1, world.year), range(1, len(_ORDINALS["battle"]) + 2)
    names = (battle_name(*parts) for parts in product(_NAMES, regions, years, counts))
    return next((name for name in names if name == stored), stored)
