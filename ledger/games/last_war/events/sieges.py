"""Events of passive sieges."""

from ledger.plugin.events import EVERYONE, Audience, Emptied, Event, FactionEvent, Names
from ledger.plugin.values import Id, Roll, aside
from ledger.plugin.words import Said, counted, joined, men, plural_forms, say, template


class SiegeEvent(FactionEvent):
    """The faction is the besieger. It shows in the history of everyone on either side."""

    chapter = say("Sieges and conquests")

    region: Id
    parties: tuple[Id, ...]

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, *self.parties)

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.region)


class SiegeLaid(SiegeEvent):
    audience = Audience(
        all="faction army",
        outline=EVERYONE,
        says=template("{faction!n} laid siege to {region!n}."),
        victims="region",
        victims_hear=template("{faction!n} laid siege to {region!n}.{hunger}"),
    )
    mark = "siege"

    army: Id
    famine: int
    # Whether an order laid it, so that orders must keep it up.
    ordered: bool

    @property
    def hunger(self) -> str:
        return (
            say(" Cut off, the region cannot feed its people, and famine set in.")
            if self.famine
            else ""
        )

    def occupied_army(self) -> int:
        return self.army

    def tell(self, names: Names) -> str:
        famine = (
            say("The region is {famine:,} food short, and in famine.", self.famine)
            if self.famine
            else ""
        )
        return joined([self.say("{army} laid siege to {region}.", names), famine])


class SiegeLeft(SiegeEvent):
    # The army may be an ally's, whose name the besieger must not learn.
    audience = Audience(
        all="army",
        outline=EVERYONE,
        says=template("The siege of {region!n} was lifted."),
        when="lifted",
    )

    army: Id
    # Whether it was the last besieging army.
    lifted: bool
    reason: Said

    def tell(self, names: Names) -> str:
        if self.lifted:
            return self.say("{army} lifted the siege of {region}: {reason}.", names)
        return self.say("{army} left the siege of {region}: {reason}.", names)


class SiegeRolled(SiegeEvent):
    audience = Audience(
        all="faction holder region",
        outline=EVERYONE,
        says=template("{region!n} held out against its siege."),
        when="held",
    )
    mark = "siege"
    rule = say("a besieged city holds with chance resist / (resist + surrender)")

    turn: int
    attackers: int
    defenders: int
    # Each weight, by what it comes from.
    resist: dict[str, int]
    surrender: dict[str, int]
    roll: Roll
    held: bool
    famine: int

    @property
    def holder(self) -> tuple[int, ...]:
        return self.parties[:1]

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        resist, surrender = sum(self.resist.values()), sum(self.surrender.values())
        odds = say(
            "at resist {resist} to surrender {surrender}{aside}",
            *(resist, surrender, aside(self.roll)),
        )
        if self.held:
            return self.say("{region} held in turn {turn} of its siege, {odds}.", names, odds=odds)
        return self.say(
            "{region} surrendered in turn {turn} of its siege, {odds}.", names, odds=odds
        )


class CityFell(SiegeEvent):
    takes_region = True
    audience = Audience(
        all="faction parties region",
        outline=EVERYONE,
        says=template("The city of {region!n} fell to {faction!n}."),
    )
    headline = plural_forms("city fell", "cities fell")
    mark = "siege"
    rule = say("a fallen city loses its garrison and every army inside")
    alarming = True

    garrison: int
    armies_lost: int

    def tell(self, names: Names) -> str:
        if not (self.garrison or self.armies_lost):
            return self.say("The city of {region} fell to {faction}: nobody defended it.", names)
        lost = say("its garrison of {men}", men(self.garrison))
        if self.armies_lost:
            lost = say(
                "{garrison} and {armies} inside", lost, counted(self.armies_lost, "army", "armies")
            )
        return self.say("The city of {region} fell to {faction}, with {lost}.", names, lost=lost)


class UnitLostWithCity(Emptied):
    audience = Audience(
        all="faction",
        onlookers="region",
        says=template("{unit!n} of {faction!n} was lost with the city of {region!n}."),
    )
    chapter = say("Sieges and conquests")
    rule = CityFell.rule
    alarming = True

    region: Id
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def tell(self, names: Names) -> str:
        lost = men(self.men + self.wounded)
        return self.say("{unit} lost all its {lost} with the city of {region}.", names, lost=lost)


class GarrisonRaised(Event):
    audience = Audience(all="region")
    chapter = say("Sieges and conquests")
    rule = say("a captured city has a new garrison after a year")

    region: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        return self.say("The city of {region} has a garrison again.", names)
