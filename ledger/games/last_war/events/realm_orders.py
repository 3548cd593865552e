"""Events of running a realm by order: levies, works, and land given up for peace."""

from typing import Literal

from ledger.events.audience import EVERYONE, OWN_FACTION, PUBLIC_NEWS, Audience
from ledger.events.base import FactionEvent, Names, Payment, UnitEvent
from ledger.events.realm import Land
from ledger.events.units import Founded
from ledger.values.fixed import shown
from ledger.values.wording import men

Building = Literal["granary", "barracks", "port", "city"]


class InRegion(FactionEvent):
    audience = OWN_FACTION
    chapter = "In camp"

    region: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)


class LevyCalled(InRegion, Payment):
    heading = "levies"
    rule = "a region gives a share of its people each turn, who are paid for by Skill and kit"

    men: int
    troops: str
    land: Land
    population_lost: int
    # The men whom the region has now given beyond whole points of population.
    carried: int

    def tell(self, names: Names) -> str:
        fewer = f" Its population is now {self.land.population:,}." * bool(self.population_lost)
        return (
            f"{names[self.faction]} called up {self.men:,} {self.troops} in {names[self.region]}, "
            f"for {-self.amount:,}.{fewer}"
        )

    def working(self, field: str) -> str | None:
        each = f"{men(self.men)} × {-self.amount // self.men:,} for Skill, kit, mount and bounty"
        return f"{each} = {-self.amount:,}" if field == "treasury" else None


class UnitMustered(Founded):
    chapter = "In camp"
    rule = "new men muster at the turn's end, with the Skill and kit of their barracks and type"

    region: int

    def tell(self, names: Names) -> str:
        return (
            f"{self.name} mustered in {names[self.region]}: {men(self.body.men)}, "
            f"{self.type} of Skill {shown(self.body.skill)}."
        )


class LevyScattered(InRegion):
    rule = "men muster only in a region that their faction holds, with no enemy in the field"
    alarming = True

    men: int
    cause: Literal["region lost", "enemy", "unit gone"]

    def tell(self, names: Names) -> str:
        why = {
            "region lost": "the region was lost",
            "enemy": "an enemy army stood there",
            "unit gone": "their unit was no more",
        }[self.cause]
        return f"The {men(self.men)} called up in {names[self.region]} scattered, as {why}."


def _title(building: Building, level: int) -> str:
    levelled = {"city": f"a city of level {level}", "barracks": f"barracks of level {level}"}
    return levelled.get(building, f"a {building}")


class Works(InRegion):
    rule = "works are paid for when ordered, and finished at the turn's end"

    building: Building
    level: int


class WorksBegun(Works, Payment):
    heading = "building"

    def tell(self, names: Names) -> str:
        works = f"{_title(self.building, self.level)} in {names[self.region]}"
        return f"{names[self.faction]} began {works}, for {-self.amount:,}."


class WorksFinished(Works):
    audience = Audience(
        all="faction", outline=EVERYONE, says="{faction!n} built up the {building} of {region!n}."
    )

    land: Land

    def tell(self, names: Names) -> str:
        return f"{names[self.region]} now has {_title(self.building, self.level)}."


class WorksLost(Works):
    alarming = True

    def tell(self, names: Names) -> str:
        return f"The works on the {self.building} of {names[self.region]} were lost with it."


class RouteFittedOut(Payment):
    audience = OWN_FACTION
    chapter = "At sea"
    heading = "sea routes"
    rule = "a sea route has a price"

    route: int

    def subjects(self) -> tuple[int, ...]:
        return (self.route, self.faction)

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} paid {-self.amount:,} to open {names[self.route]}."


class TrainingPaid(UnitEvent, Payment):
    audience = OWN_FACTION
    chapter = "In camp"
    heading = "training"
    rule = "training by order has a price for each man"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} paid {-self.amount:,} to train {names[self.unit]}."


class RegionCeded(FactionEvent):
    takes_region = True
    audience = PUBLIC_NEWS
    chapter = "Sieges and conquests"
    rule = "terms of peace bind when both sheets agree"
    alarming = True

    region: int
    other: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, self.other)

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} ceded {names[self.region]} to {names[self.other]}."
