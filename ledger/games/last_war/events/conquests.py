"""Events of what war does to regions and to the sea routes between them."""

from ledger.plugin.events import (
    EVERYONE,
    OWN_FACTION,
    PUBLIC_NEWS,
    Audience,
    Event,
    FactionEvent,
    Land,
    Names,
    Payment,
)
from ledger.plugin.values import Id, Model, Roll, aside
from ledger.plugin.words import Said, counted, joined, listed, say, template


class Scars(Model):
    """What war has left on a region."""

    # Turns until its income is whole again.
    ravaged: int = 0
    # How often it has been plundered or raided since it was last whole.
    plunders: int = 0
    sacked: bool = False
    unrest: int = 0
    # Whom a revolt would bring back.
    former_owner: Id | None = None


class Scarred(Event):
    region: Id
    land: Land
    scars: Scars

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)


class RegionConquered(Scarred, FactionEvent):
    takes_region = True
    audience = Audience(
        all="faction", outline=EVERYONE, says=template("{faction!n} conquered {region!n}.")
    )
    chapter = say("Sieges and conquests")
    rule = say("a region changes owner when its city and then its countryside are taken")
    alarming = True

    army: Id

    def subjects(self) -> tuple[int, ...]:
        loser = self.scars.former_owner
        return (self.region, self.faction, self.army, *([] if loser is None else [loser]))

    def tell(self, names: Names) -> str:
        if (loser := self.scars.former_owner) is None:
            return self.say("{army} took {region} for {faction}.", names)
        return self.say(
            "{army} took {region} from {loser} for {faction}.", names, loser=names[loser]
        )


_RAVAGES = {
    "plundered": template("{who} plundered {region}"),
    "raided": template("{who} raided {region}"),
    "sacked": template("{who} sacked {region}"),
    "burnt": template("{who} burnt {region}"),
    "razed": template("{who} razed {region}"),
    "massacred the people of": template("{who} massacred the people of {region}"),
}


class RegionRavaged(Scarred, Payment):
    audience = Audience(
        all="faction",
        outline=EVERYONE,
        says=template("{deed}."),
        victims="region",
        victims_hear=template("{deed}{haul}.{toll}"),
    )
    chapter = say("Sieges and conquests")
    heading = say("loot")
    rule = say("loot goes by the region's wealth, the men to carry it and a roll")

    army: Id
    # In the past tense, as in "plundered".
    act: str
    population_lost: int
    slaves: int
    roll: Roll | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, self.army)

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def deed(self, names: Names, doer: int | None = None) -> str:
        """What was done, and by whom: by default, the faction."""
        who, region = names[doer or self.faction], names[self.region]
        told = _RAVAGES.get(self.act)
        return say(told, who, region) if told else joined([who, self.act, region])

    @property
    def haul(self) -> str:
        gains = {
            say("{amount:,} coins", self.amount): self.amount,
            counted(self.slaves, "slave", "slaves"): self.slaves,
        }
        taken = [gain for gain, count in gains.items() if count]
        return say(", taking {taken}", listed(taken)) if taken else ""

    @property
    def toll(self) -> str:
        return (
            say(" Its population is now {population:,}.", self.land.population)
            if self.population_lost
            else ""
        )

    def tell(self, names: Names) -> str:
        deed = self.deed(names, self.army)
        return say("{deed}{haul}{aside}.{toll}", deed, self.haul, aside(self.roll), self.toll)


class FamineStruck(Scarred):
    audience = Audience(
        all="region", outline=EVERYONE, says=template("There was famine in {region!n}.")
    )
    chapter = say("Sieges and conquests")
    rule = say("a besieged region lives on its own food")

    shortfall: int
    population_lost: int

    def tell(self, names: Names) -> str:
        return self.say(
            "Famine in {region}, {shortfall:,} food short, "
            "cost it {population_lost:,} of its population.",
            names,
        )


class RegionHealed(Scarred):
    audience = Audience(all="region")
    chapter = say("Sieges and conquests")
    rule = say("ravage and unrest fade by one each turn")
    detail = True

    def tell(self, names: Names) -> str:
        ravage = counted(self.scars.ravaged, "turn", "turns")
        return self.say(
            "{region} has {ravage} of ravage left, and unrest {unrest}.",
            names,
            ravage=ravage,
            unrest=self.scars.unrest,
        )


class PeopleGrewBack(Scarred):
    audience = Audience(all="region")
    chapter = say("In camp")
    rule = say("a share of the people whom a region has lost grows back each turn, with its income")

    grown: int

    def tell(self, names: Names) -> str:
        return self.say(
            "The population of {region} grew back by {grown:,}, to {population:,}.",
            names,
            population=self.land.population,
        )


class RegionScarsRuled(Scarred):
    audience = Audience(all="region")
    chapter = say("Rulings")
    rule = say("the GM's ruling")

    def tell(self, names: Names) -> str:
        ravage = say("{turns} of ravage", counted(self.scars.ravaged, "turn", "turns"))
        return self.say(
            "The GM ruled that {region} has {ravage} and unrest {unrest}.",
            names,
            ravage=ravage,
            unrest=self.scars.unrest,
        )


class RevoltRolled(FactionEvent):
    audience = OWN_FACTION
    chapter = say("Sieges and conquests")
    rule = say("a restless region with no army of its master in it may revolt")

    region: Id
    roll: Roll
    revolts_from: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        if self.roll.value >= self.revolts_from:
            return self.say(
                "{region} rose against {faction}, as it would on {revolts_from} or more{aside}.",
                names,
                aside=aside(self.roll),
            )
        return self.say(
            "{region} did not rise against {faction}, "
            "as it would on {revolts_from} or more{aside}.",
            names,
            aside=aside(self.roll),
        )


class RegionFreed(FactionEvent):
    """The faction has lost its hold on the region, or on just its city."""

    audience = PUBLIC_NEWS
    chapter = say("Sieges and conquests")
    rule = say("a conqueror who is driven out must start over")
    alarming = True

    region: Id
    owner: Id | None = None
    cause: Said

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, *([] if self.owner is None else [self.owner]))

    def tell(self, names: Names) -> str:
        if self.owner is None:
            return self.say("{faction} lost {region} to itself: {cause}.", names)
        return self.say("{faction} lost {region} to {owner}: {cause}.", names)


class RouteEvent(FactionEvent):
    audience = OWN_FACTION
    chapter = say("At sea")

    route: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.route, self.faction)


class RouteOpened(RouteEvent):
    name: str
    ports: tuple[Id, ...]
    seas: tuple[Id, ...]
    profit: int

    def tell(self, names: Names) -> str:
        ports = listed(names[port] for port in self.ports)
        return self.say(
            "{faction} opened {name} between {ports}, worth {profit:,} a month.", names, ports=ports
        )


class RouteClosed(RouteEvent):
    def tell(self, names: Names) -> str:
        return self.say("{route} was closed.", names)
