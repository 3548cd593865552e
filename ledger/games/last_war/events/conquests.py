"""Events of what war does to regions and to the sea routes between them."""

from ledger.events.audience import EVERYONE, OWN_FACTION, PUBLIC_NEWS, Audience
from ledger.events.base import Event, FactionEvent, Names, Payment
from ledger.events.realm import Land
from ledger.values.dice import Roll, aside
from ledger.values.model import Model
from ledger.values.wording import counted, listed


class Scars(Model):
    """What war has left on a region."""

    # Turns until its income is whole again.
    ravaged: int = 0
    # How often it has been plundered or raided since it was last whole.
    plunders: int = 0
    sacked: bool = False
    unrest: int = 0
    # Whom a revolt would bring back.
    former_owner: int | None = None


class Scarred(Event):
    region: int
    land: Land
    scars: Scars

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)


class RegionConquered(Scarred, FactionEvent):
    takes_region = True
    audience = Audience(all="faction", outline=EVERYONE, says="{faction!n} conquered {region!n}.")
    chapter = "Sieges and conquests"
    rule = "a region changes owner when its city and then its countryside are taken"
    alarming = True

    army: int

    def subjects(self) -> tuple[int, ...]:
        loser = self.scars.former_owner
        return (self.region, self.faction, self.army, *([] if loser is None else [loser]))

    def tell(self, names: Names) -> str:
        loser = self.scars.former_owner
        taken = "" if loser is None else f" from {names[loser]}"
        return f"{names[self.army]} took {names[self.region]}{taken} for {names[self.faction]}."


class RegionRavaged(Scarred, Payment):
    audience = Audience(
        all="faction",
        outline=EVERYONE,
        says="{faction!n} {act} {region!n}.",
        victims="region",
        victims_hear="{faction!n} {act} {region!n}{haul}.{toll}",
    )
    chapter = "Sieges and conquests"
    heading = "loot"
    rule = "loot depends on the region's wealth and a roll, and shrinks with each repeat"

    army: int
    # In the past tense, as in "plundered".
    act: str
    population_lost: int
    slaves: int
    roll: Roll | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, self.army)

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    @property
    def haul(self) -> str:
        gains = {f"{self.amount:,} coins": self.amount, counted(self.slaves, "slave"): self.slaves}
        taken = [gain for gain, count in gains.items() if count]
        return f", taking {listed(taken)}" if taken else ""

    @property
    def toll(self) -> str:
        return f" Its population is now {self.land.population:,}." * bool(self.population_lost)

    def tell(self, names: Names) -> str:
        deed = f"{names[self.army]} {self.act} {names[self.region]}"
        return f"{deed}{self.haul}{aside(self.roll)}.{self.toll}"


class FamineStruck(Scarred):
    audience = Audience(all="region", outline=EVERYONE, says="There was famine in {region!n}.")
    chapter = "Sieges and conquests"
    rule = "a besieged region lives on its own food"

    shortfall: int
    population_lost: int

    def tell(self, names: Names) -> str:
        return (
            f"Famine in {names[self.region]}, {self.shortfall:,} food short, "
            f"cost it {self.population_lost:,} of its population."
        )


class RegionHealed(Scarred):
    audience = Audience(all="region")
    chapter = "Sieges and conquests"
    rule = "ravage and unrest fade by one each turn"
    detail = True

    def tell(self, names: Names) -> str:
        ravage = counted(self.scars.ravaged, "turn")
        return f"{names[self.region]} has {ravage} of ravage left, and unrest {self.scars.unrest}."


class RegionScarsRuled(Scarred):
    audience = Audience(all="region")
    chapter = "Rulings"
    rule = "the GM's ruling"

    def tell(self, names: Names) -> str:
        ravage = f"{counted(self.scars.ravaged, 'turn')} of ravage"
        return (
            f"The GM ruled that {names[self.region]} has {ravage} and unrest {self.scars.unrest}."
        )


class RevoltRolled(FactionEvent):
    audience = OWN_FACTION
    chapter = "Sieges and conquests"
    rule = "a restless region with no army of its master in it may revolt"

    region: int
    roll: Roll
    revolts_from: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def tell(self, names: Names) -> str:
        outcome = "rose" if self.roll.value >= self.revolts_from else "did not rise"
        return (
            f"{names[self.region]} {outcome} against {names[self.faction]}, "
            f"as it would on {self.revolts_from} or more{aside(self.roll)}."
        )


class RegionFreed(FactionEvent):
    """The faction has lost its hold on the region, or on just its city."""

    audience = PUBLIC_NEWS
    chapter = "Sieges and conquests"
    rule = "a conqueror who is driven out must start over"
    alarming = True

    region: int
    owner: int | None = None
    cause: str

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction, *([] if self.owner is None else [self.owner]))

    def tell(self, names: Names) -> str:
        owner = "itself" if self.owner is None else names[self.owner]
        return f"{names[self.faction]} lost {names[self.region]} to {owner}: {self.cause}."


class RouteEvent(FactionEvent):
    audience = OWN_FACTION
    chapter = "At sea"

    route: int

    def subjects(self) -> tuple[int, ...]:
        return (self.route, self.faction)


class RouteOpened(RouteEvent):
    name: str
    ports: tuple[int, ...]
    seas: tuple[int, ...]
    profit: int

    def tell(self, names: Names) -> str:
        ports = listed(names[port] for port in self.ports)
        return (
            f"{names[self.faction]} opened {self.name} between {ports}, "
            f"worth {self.profit:,} a month."
        )


class RouteClosed(RouteEvent):
    def tell(self, names: Names) -> str:
        return f"{names[self.route]} was closed."
