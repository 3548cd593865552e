"""The colour of each faction, on a map and in a chart."""

from projections.world import World

# Okabe and Ito's colours, which stay apart for colour-blind readers.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b6b6b")


def colours_of(world: World) -> dict[str, str]:
    """By the factions' names."""
    factions = enumerate(world.factions.present())
    return {each.name: each.colour or PALETTE[nth % len(PALETTE)] for nth, each in factions}
