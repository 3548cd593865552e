"""The world through one viewer's eyes."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import SerializeAsAny

from ledger.questions import status
from ledger.questions.field_values import Values, fields_seen
from ledger.questions.map_sheets import ArmySheet, KnownRegion
from ledger.rules.upkeep.outlook import as_foreseen_by
from ledger.values.messages import say
from ledger.values.names import file_stem
from projections.sightings import has_departed
from projections.visibility import GM, PUBLIC, Viewer, seen
from projections.world import Region, Sighting, Unit, World

# Windows takes a file of such a name for a device.
_DEVICE = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]")
# In a large campaign these take most of the time, and not every page shows them.
Sheets = Literal["factions", "units"]


@dataclass(frozen=True, kw_only=True)
class MetUnit:
    id: int
    name: str
    faction: str
    type: str
    men: int
    # Where it was last seen, unless it is known to have left there since. Then `left` names that.
    region: str | None
    seen_on: str
    left: str | None = None
    # Those that everyone may see, as they are today.
    fields: Values = field(default_factory=dict)

    @property
    def whereabouts(self) -> str | None:
        return say("gone from {left}", self.left) if self.left else self.region


@dataclass(frozen=True, kw_only=True)
class OtherFaction:
    name: str
    fields: Values


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """`status`, less what the viewer may not see."""

    name: str
    date: str
    viewer: str
    all_factions: list[str]
    factions: list[status.FactionSheet]
    units: list[status.UnitSheet]
    armies: list[SerializeAsAny[ArmySheet]]
    met: list[MetUnit]
    regions: list[SerializeAsAny[KnownRegion]]
    # Those whose affairs are closed to the viewer, if they have fields that everyone may see.
    other_factions: list[OtherFaction] = field(default_factory=list)


def viewer_of(world: World, faction: int | str | None, public: bool = False) -> Viewer:
    return (
        Viewer(world.factions.ever(faction).id) if faction is not None else PUBLIC if public else GM
    )


def every_viewer(world: World) -> dict[str, Viewer]:
    """Each under a name of its own that any system takes for a file."""
    viewers = {"gm": GM, "public": PUBLIC}
    for faction in world.factions.present():
        name = file_stem(faction.name) or "faction"
        while name in viewers or _DEVICE.fullmatch(name):
            name += f"-{faction.id}"
        viewers[name] = Viewer(faction.id)
    return viewers


def met_unit(world: World, viewer: Viewer, unit: int, sighting: Sighting) -> MetUnit:
    place = world.names.get(sighting.region or 0)
    gone = place and has_departed(world, viewer.faction or 0, world.units[unit])
    return MetUnit(
        id=unit,
        name=sighting.name,
        faction=world.names[sighting.faction],
        type=sighting.type,
        men=sighting.men,
        region=None if gone else place,
        left=place if gone else None,
        seen_on=world.calendar.text(sighting.day),
        fields=fields_seen(world, world.units[unit], viewer),
    )


def _region(world: World, region: Region, viewer: Viewer) -> KnownRegion:
    own = seen(viewer, world, region)
    return KnownRegion.of(
        world,
        region,
        owner=world.names.get(region.owner or 0),
        holder=world.names.get(region.holder or 0),
        city=region.land.city,
        sea=region.land.sea,
        borders=list(region.borders),
        income=region.land.income if own else None,
        population=region.land.population if own else None,
        fields=fields_seen(world, region, viewer),
    )


def _known_units(world: World, viewer: Viewer) -> tuple[list[Unit], dict[int, Sighting]]:
    """Those that are open to the viewer, and those that the viewer has met."""
    units = {id: seen(viewer, world, unit) for id, unit in world.units.items()}
    return (
        [each for each in units.values() if isinstance(each, Unit) and not each.gone],
        {id: each for id, each in units.items() if isinstance(each, Sighting) and each.men},
    )


def men_known(world: World, viewer: Viewer) -> dict[int, int]:
    """By unit."""
    own, met = _known_units(world, viewer)
    return {each.id: each.men for each in own} | {id: each.men for id, each in met.items()}


def outlook_of(world: World, viewer: Viewer, without: Collection[Sheets] = ()) -> Outlook:
    open_ = {each.id: each for each in world.factions.present() if seen(viewer, world, each)}
    own, met = _known_units(world, viewer)
    return Outlook(
        name=world.name,
        date=world.date,
        viewer=say("the GM")
        if viewer.is_gm
        else world.names.get(viewer.faction or 0, say("the public")),
        all_factions=[each.name for each in world.factions.present()],
        factions=[]
        if "factions" in without
        else status.faction_sheets(as_foreseen_by(viewer, world), open_.values(), viewer),
        units=[]
        if "units" in without
        else [status.unit_sheet(world, each, viewer) for each in own],
        armies=[
            # A borrower commands the army, but does not learn its lender's plan.
            sheet if army.faction in open_ else replace(sheet, plan="")
            for army in world.armies.present()
            if army.faction in open_ or army.lent_to in open_
            for sheet in [status.army_sheet(world, army, viewer)]
        ],
        met=[met_unit(world, viewer, id, each) for id, each in met.items()],
        regions=[_region(world, region, viewer) for region in world.regions.present()],
        other_factions=[
            OtherFaction(name=each.name, fields=values)
            for each in world.factions.present()
            if each.id not in open_ and (values := fields_seen(world, each, viewer))
        ],
    )
