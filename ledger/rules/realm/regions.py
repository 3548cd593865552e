"""Regions, their cities and their borders."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ledger.events.maps import RegionPlaced
from ledger.events.realm import Land, RegionAdded, RegionRuled
from ledger.rules.command import Command, Events
from ledger.rules.fields import Offering, added, doc
from ledger.rules.realm.maps import spot_of
from ledger.rules.realm.settings import TERRAINS
from ledger.rules.references import FactionRef, NewId, RegionRef
from ledger.rules.rulings import FieldValues, RulesOnFields, fields_offered
from ledger.values.adjustments import Adjustable
from ledger.values.dice import Dice
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import Name, folded
from ledger.values.numbers import Coins, Count, Whole
from projections.world import Region, World

CityLevel = Annotated[Whole, Field(ge=0, le=7)]
Terrain = Annotated[Name, Offering(lambda world: TERRAINS(world.house_rules))]
BarracksLevel = Annotated[Whole, Field(ge=0, le=100)]


def _region_ids(world: World, references: Sequence[int | str]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(world.regions.find(reference).id for reference in references))


def _require_terrain(world: World, terrain: str | None) -> None:
    if terrain and folded(terrain) not in (known := TERRAINS(world.house_rules)):
        advice = say("Choose {known}, or add it to the setting terrains.", listed(known, "or"))
        raise unknown(say("terrain"), terrain, known, advice)


def _checked(land: Land) -> Land:
    if land.sea and (land.city is not None or land.port or land.mountain):
        raise Refused(say("A sea has no city, port or mountains."))
    return land


class AddRegion(Command):
    """Put a region on the map."""

    kind = "region add"
    positional = ("name",)
    usual = ("owner", "border", "city", "income")
    labels = {
        "border": "Neighbours",
        "city": "City level",
        "barracks": "Barracks level",
        "mountain": "Mountainous",
        "food": "Food grown",
        "sea": "Sea",
        "at": "Place on the map",
        "income": "Income a month",
    }

    name: Annotated[Name, doc("Its name.")]
    owner: Annotated[FactionRef | None, doc("Whose it is.")] = None
    border: Annotated[Sequence[RegionRef], doc("A neighbour. Borders run both ways.")] = []
    city: Annotated[
        CityLevel | None, doc("Its city's level: 1 to 7, or 0 for a ruin.", "LEVEL")
    ] = None
    granary: Annotated[bool, doc("The city has a granary.")] = False
    barracks: Annotated[BarracksLevel, doc("The level of its barracks.", "LEVEL")] = 0
    port: Annotated[bool, doc("The city has a port.")] = False
    mountain: Annotated[bool, doc("The region is mountainous.")] = False
    food: Annotated[Count, doc("The food that it grows.")] = 0
    population: Annotated[Count, doc("The food that it eats.")] = 0
    income: Annotated[Coins, doc("Coins for its owner each payday.")] = 0
    sea: Annotated[bool, doc("Only fleets can enter it.")] = False
    terrain: Annotated[Terrain | None, doc("A row of the setting terrains.", "NAME")] = None
    race: Annotated[Name | None, doc("Of its people; by default its owner's.", "NAME")] = None
    at: Annotated[str | None, added("Where it lies on the map.", "X,Y")] = None
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.regions.require_free(self.name)
        _require_terrain(world, self.terrain)
        yield RegionAdded(
            day=world.day,
            region=self.id,
            name=self.name,
            owner=None if self.owner is None else world.factions.find(self.owner).id,
            land=_checked(Land(**self.model_dump(include=set(Land.model_fields)))),
            borders=_region_ids(world, self.border),
        )
        if self.at is not None:
            yield RegionPlaced(day=world.day, region=self.id, spot=spot_of(self.at))


class SetRegion(RulesOnFields):
    """Rule on a region."""

    kind = "region set"
    positional = ("region",)
    usual = ("owner", "city", "income")
    labels = {**AddRegion.labels, "unowned": "Nobody's", "holder": "City held by"}

    region: Annotated[RegionRef, doc("The region.")]
    owner: Annotated[FactionRef | None, doc("Whose it is, city and all.")] = None
    unowned: Annotated[bool, doc("It is nobody's.")] = False
    holder: Annotated[FactionRef | None, doc("Who holds its city.")] = None
    garrison: Annotated[bool | None, doc("Whether its city has a garrison.")] = None
    border: Annotated[
        Sequence[RegionRef] | None, doc("A neighbour. Those given replace the old ones.")
    ] = None
    city: Annotated[
        Adjustable[CityLevel] | None, doc("Its city's level: 1 to 7, or 0 for a ruin.", "LEVEL")
    ] = None
    no_city: Annotated[bool, doc("It has no city.")] = False
    granary: Annotated[bool | None, doc("Whether the city has a granary.")] = None
    barracks: Annotated[
        Adjustable[BarracksLevel] | None, doc("The level of its barracks.", "LEVEL")
    ] = None
    port: Annotated[bool | None, doc("Whether the city has a port.")] = None
    mountain: Annotated[bool | None, doc("Whether the region is mountainous.")] = None
    food: Annotated[Adjustable[Count] | None, doc("The food that it grows.")] = None
    population: Annotated[Adjustable[Count] | None, doc("The food that it eats.")] = None
    income: Annotated[Adjustable[Coins] | None, doc("Coins for its owner each payday.")] = None
    sea: Annotated[bool | None, doc("Whether only fleets can enter it.")] = None
    terrain: Annotated[Terrain | None, doc("A row of the setting terrains.", "NAME")] = None
    race: Annotated[Name | None, doc("The race of its people.", "NAME")] = None
    at: Annotated[str | None, added("Where it lies on the map.", "X,Y")] = None
    field: Annotated[FieldValues, fields_offered("region")] = None

    def rule(self, world: World) -> Events:
        region = world.regions.find(self.region)
        return self.resolved(region.land.model_dump())._rule(world, region)

    def _rule(self, world: World, region: Region) -> Events:
        ruled = self.named(world).ruled()
        if self.at is not None:
            yield RegionPlaced(day=world.day, region=region.id, spot=spot_of(self.at))
            del ruled["at"]
            if not ruled:
                return
        _require_terrain(world, self.terrain)
        borders = region.borders if self.border is None else _region_ids(world, self.border)
        if region.id in borders:
            raise Refused(say("{region} cannot border itself.", region.name))
        owner, holder = (None, None) if self.unowned else (region.owner, region.holder)
        if self.owner is not None:
            owner = holder = world.factions.find(self.owner).id
        if self.holder is not None:
            holder = world.factions.find(self.holder).id
        land = region.land.model_dump()
        land |= self.model_dump(include=set(Land.model_fields), exclude_none=True)
        yield RegionRuled(
            day=world.day,
            region=region.id,
            owner=owner,
            holder=holder,
            garrisoned=region.fell is None if self.garrison is None else self.garrison,
            land=_checked(Land.model_validate(land | ({"city": None} if self.no_city else {}))),
            borders=borders,
            ruled=ruled,
        )
