"""Events of running a realm by order: levies, works, and land given up for peace."""

from typing import Literal

from ledger.plugin.events import (
    EVERYONE,
    OWN_FACTION,
    PUBLIC_NEWS,
    Audience,
    FactionEvent,
    Founded,
    Land,
    Names,
    Payment,
    UnitEvent,
)
from ledger.plugin.values import Id, shown
from ledger.plugin.words import coded, in_context, joined, men, plural, say, template

Building = Literal["granary", "barracks", "port", "city"]


class InRegion(FactionEvent):
    audience = OWN_FACTION
    chapter = say("In camp")

    region: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)


class LevyCalled(InRegion, Payment):
    heading = say("levies")
    rule = say("a region gives a share of its people each turn, who are paid for by Skill and kit")

    men: int
    troops: str
    land: Land
    population_lost: int
    # The men whom the region has now given beyond whole points of population.
    carried: int

    def tell(self, names: Names) -> str:
        called = self.say(
            "{faction} called up {men:,} {troops} in {region}, for {amount:,}.",
            names,
            troops=coded("type", self.troops),
            amount=-self.amount,
        )
        fewer = say("Its population is now {population:,}.", self.land.population)
        return joined([called, fewer]) if self.population_lost else called

    def working(self, field: str) -> str | None:
        each = say(
            "{men} × {amount:,} for Skill, kit, mount and bounty",
            *(men(self.men), -self.amount // self.men),
        )
        return say("{a} = {b:,}", each, -self.amount) if field == "treasury" else None


class UnitMustered(Founded):
    chapter = say("In camp")
    rule = say(
        "new men muster at the turn's end, with the Skill and kit of their barracks and type"
    )

    region: Id

    def tell(self, names: Names) -> str:
        return self.say(
            "{name} mustered in {region}: {men}, {type} of Skill {skill}.",
            names,
            men=men(self.body.men),
            type=coded("type", self.type),
            skill=shown(self.body.skill),
        )


class LevyScattered(InRegion):
    rule = say("men muster only in a region that their faction holds, with no strong enemy near")
    alarming = True

    men: int
    cause: Literal["region lost", "enemy", "unit gone"]

    def tell(self, names: Names) -> str:
        why = {
            "region lost": say("the region was lost"),
            "enemy": say("an enemy army stood there"),
            "unit gone": say("their unit was no more"),
        }[self.cause]
        return plural(
            self.men,
            "The {count:,} man called up in {region} scattered, as {why}.",
            "The {count:,} men called up in {region} scattered, as {why}.",
            *(self.men, names[self.region], why),
        )


def _title(building: Building, level: int) -> str:
    return {
        "city": say("a city of level {level}", level),
        "barracks": say("barracks of level {level}", level),
        "granary": say("a granary"),
        "port": say("a port"),
    }[building]


_BUILT_UP = {
    "city": template("{faction} built up the city of {region}."),
    "barracks": template("{faction} built up the barracks of {region}."),
    "granary": template("{faction} built up the granary of {region}."),
    "port": template("{faction} built up the port of {region}."),
}
_LOST = {
    "city": template("The works on the city of {region} were lost with it."),
    "barracks": template("The works on the barracks of {region} were lost with it."),
    "granary": template("The works on the granary of {region} were lost with it."),
    "port": template("The works on the port of {region} were lost with it."),
}


class Works(InRegion):
    rule = say("works are paid for when ordered, and finished at the turn's end")

    building: Building
    level: int


class WorksBegun(Works, Payment):
    heading = in_context("spending", "building")

    def tell(self, names: Names) -> str:
        works = _title(self.building, self.level)
        return self.say(
            "{faction} began {works} in {region}, for {amount:,}.",
            names,
            works=works,
            amount=-self.amount,
        )


class WorksFinished(Works):
    audience = Audience(all="faction", outline=EVERYONE, says=template("{built_up}"))

    land: Land

    def built_up(self, names: Names) -> str:
        return self.say(_BUILT_UP[self.building], names)

    def tell(self, names: Names) -> str:
        return self.say("{region} now has {title}.", names, title=_title(self.building, self.level))


class WorksLost(Works):
    alarming = True

    def tell(self, names: Names) -> str:
        return self.say(_LOST[self.building], names)


class RouteFittedOut(Payment):
    audience = OWN_FACTION
    chapter = say("At sea")
    heading = say("sea routes")
    rule = say("a sea route has a price")

    route: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.route, self.faction)

    def tell(self, names: Names) -> str:
        return self.say("{faction} paid {amount:,} to open {route}.", names, amount=-self.amount)


class TrainingPaid(UnitEvent, Payment):
    audience = OWN_FACTION
    chapter = say("In camp")
    heading = say("training")
    rule = say("training by order has a price for each man")

    def tell(self, names: Names) -> str:
        return self.say("{faction} paid {amount:,} to train {unit}.", names, amount=-self.amount)


class RegionCeded(FactionEvent):
    takes_region = True
    audience = PUBLIC_NEWS
    chapter = say("Sieges and conquests")
    rule = say("terms of peace bind when both sheets agree")
    alarming = True

    region: Id
    other: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, self.other)

    def tell(self, names: Names) -> str:
        return self.say("{faction} ceded {region} to {other}.", names)
