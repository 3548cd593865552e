"""What Last War adds to an army and to a region, wherever they are shown."""

from typing import Any

from ledger.games.last_war.siege_odds import famine, garrison, is_invested
from ledger.games.last_war.state import LastWar
from projections.world import Army, Region, World


def army_fields(world: World, army: Army) -> dict[str, Any]:
    posture, names = LastWar.of(world).posture(army.id), world.names
    duties = {
        "besieging": world.is_besieging(army),
        f"defending the {posture.defending}": posture.defending,
        "locked in battle": posture.engaged,
        f"blockading {names.get(posture.blockading or 0)}": posture.blockading,
        f"preying on {names.get(posture.pirating or 0)}": posture.pirating,
        "waiting for a move": posture.handed_over,
    }
    return {
        "mage": names.get(posture.mage or 0),
        "doing": [duty for duty, holds in duties.items() if holds],
        "plan": str(posture.plan),
    }


def region_fields(world: World, region: Region) -> dict[str, Any]:
    scars = LastWar.of(world).scars(region.id)
    return {
        "garrison": garrison(world, region),
        "famine": famine(region) if is_invested(world, region) else 0,
        "ravaged": scars.ravaged,
        "unrest": scars.unrest,
    }
