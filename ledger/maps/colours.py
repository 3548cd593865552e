"""The colour of each faction, on a map and in a chart."""

from projections.world import World

# None is blue, which is the sea's. The first five stay apart for colour-blind readers.
PALETTE = ("#6a3d9a", "#d55e00", "#009e73", "#c9a400", "#cc79a7", "#8c510a", "#b2182b", "#6b6b6b")


def colours_of(world: World) -> dict[str, str]:
    """By the factions' names."""
    factions = enumerate(world.factions.present())
    return {each.name: each.colour or PALETTE[nth % len(PALETTE)] for nth, each in factions}
