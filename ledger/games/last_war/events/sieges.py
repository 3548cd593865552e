"""Events of passive sieges."""

from ledger.events.audience import EVERYONE, Audience
from ledger.events.base import Event, FactionEvent, Names
from ledger.events.units import Emptied
from ledger.values.dice import Roll, aside
from ledger.values.wording import counted, men


class SiegeEvent(FactionEvent):
    """The faction is the besieger. It shows in the history of everyone on either side."""

    chapter = "Sieges and conquests"

    region: int
    parties: tuple[int, ...]

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, *self.parties)

    def matter(self) -> tuple[object, ...]:
        return (self.kind, self.day, self.region)


class SiegeLaid(SiegeEvent):
    audience = Audience(
        all="faction army",
        outline=EVERYONE,
        says="{faction!n} laid siege to {region!n}.",
        victims="region",
        victims_hear="{faction!n} laid siege to {region!n}.{hunger}",
    )
    mark = "siege"

    army: int
    famine: int
    # Whether an order laid it, so that orders must keep it up.
    ordered: bool

    @property
    def hunger(self) -> str:
        return " Cut off, the region cannot feed its people, and famine set in." * bool(self.famine)

    def occupied_army(self) -> int:
        return self.army

    def tell(self, names: Names) -> str:
        famine = f" The region is {self.famine:,} food short, and in famine." * bool(self.famine)
        return f"{names[self.army]} laid siege to {names[self.region]}.{famine}"


class SiegeLeft(SiegeEvent):
    # The army may be an ally's, whose name the besieger must not learn.
    audience = Audience(
        all="army", outline=EVERYONE, says="The siege of {region!n} was lifted.", when="lifted"
    )

    army: int
    # Whether it was the last besieging army.
    lifted: bool
    reason: str

    def tell(self, names: Names) -> str:
        verb = "lifted" if self.lifted else "left"
        return f"{names[self.army]} {verb} the siege of {names[self.region]}: {self.reason}."


class SiegeRolled(SiegeEvent):
    audience = Audience(
        all="faction holder region",
        outline=EVERYONE,
        says="{region!n} held out against its siege.",
        when="held",
    )
    mark = "siege"
    rule = "a besieged city holds with chance resist / (resist + surrender)"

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
        return (
            f"{names[self.region]} {'held' if self.held else 'surrendered'} in turn {self.turn} "
            f"of its siege, at resist {sum(self.resist.values())} "
            f"to surrender {sum(self.surrender.values())}{aside(self.roll)}."
        )


class CityFell(SiegeEvent):
    takes_region = True
    audience = Audience(
        all="faction parties region",
        outline=EVERYONE,
        says="The city of {region!n} fell to {faction!n}.",
    )
    headline = ("city fell", "cities fell")
    mark = "siege"
    rule = "a fallen city loses its garrison and every army inside"
    alarming = True

    garrison: int
    armies_lost: int

    def tell(self, names: Names) -> str:
        fall = f"The city of {names[self.region]} fell to {names[self.faction]}"
        if not (self.garrison or self.armies_lost):
            return f"{fall}: nobody defended it."
        inside = counted(self.armies_lost, "army", "armies")
        return f"{fall}, with its garrison of {men(self.garrison)}" + (
            f" and {inside} inside." if self.armies_lost else "."
        )


class UnitLostWithCity(Emptied):
    audience = Audience(
        all="faction",
        onlookers="region",
        says="{unit!n} of {faction!n} was lost with the city of {region!n}.",
    )
    chapter = "Sieges and conquests"
    rule = CityFell.rule
    alarming = True

    region: int
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def tell(self, names: Names) -> str:
        lost = men(self.men + self.wounded)
        return f"{names[self.unit]} lost all its {lost} with the city of {names[self.region]}."


class GarrisonRaised(Event):
    audience = Audience(all="region")
    chapter = "Sieges and conquests"
    rule = "a captured city has a new garrison after a year"

    region: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        return f"The city of {names[self.region]} has a garrison again."
