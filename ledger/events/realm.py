"""Events of the map: regions, and the armies that stand in them."""

from ledger.events.audience import EVERYONE, OWN_FACTION, Audience
from ledger.events.base import Event, FactionEvent, Names, UnitEvent
from ledger.values.model import Model
from ledger.values.wording import listed


class Land(Model):
    """What a region is like."""

    city: int | None = None
    granary: bool
    barracks: int
    port: bool
    mountain: bool
    food: int
    population: int
    # Coins a month for its owner.
    income: int
    sea: bool
    terrain: str | None = None
    race: str | None = None

    def bereft_of(self, population: int) -> "Land":
        """Its income shrinks with its people."""
        left = self.population - population
        income = self.income * left // self.population if population else self.income
        return self.model_copy(update={"population": left, "income": income})


class RegionEvent(Event):
    region: int
    owner: int | None = None
    land: Land
    borders: tuple[int, ...]

    def subjects(self) -> tuple[int, ...]:
        owners = () if self.owner is None else (self.owner,)
        return (self.region, *self.borders, *owners)


class RegionAdded(RegionEvent):
    audience = Audience(all="region", outline=EVERYONE, says="{name} was put on the map.")

    name: str

    def tell(self, names: Names) -> str:
        level = self.land.city
        city = "" if level is None else f", with a level {level} city" if level else ", with a ruin"
        owner = "nobody" if self.owner is None else names[self.owner]
        return f"{self.name} was put on the map{city}. It belongs to {owner}."


# What can be ruled of a region that shows on everyone's map.
_ON_THE_MAP = ("owner", "unowned", "holder", "border", "city", "no-city", "sea")


class RegionRuled(RegionEvent):
    audience = Audience(
        all="region",
        outline=EVERYONE,
        says="The GM ruled that {region!n} has {on_the_map}.",
        when="on_the_map",
    )
    chapter = "Rulings"
    rule = "the GM's ruling"

    holder: int | None = None
    garrisoned: bool
    ruled: dict[str, str]

    @property
    def on_the_map(self) -> str:
        shown = [f"{field} {value}" for field, value in self.ruled.items() if field in _ON_THE_MAP]
        return listed(shown) if shown else ""

    def tell(self, names: Names) -> str:
        values = listed(f"{field} {value}" for field, value in self.ruled.items())
        return f"The GM ruled that {names[self.region]} has {values}."


class ArmyEvent(FactionEvent):
    army: int

    def subjects(self) -> tuple[int, ...]:
        return (self.army, self.faction)


class ArmyFormed(ArmyEvent):
    audience = OWN_FACTION
    chapter = "In camp"

    name: str
    region: int
    commander: int | None = None

    def tell(self, names: Names) -> str:
        under = "" if self.commander is None else f" under {names[self.commander]}"
        return f"{names[self.faction]} formed {self.name} in {names[self.region]}{under}."


class ArmyMoved(ArmyEvent):
    audience = Audience(
        all="army", onlookers="left region", says="Troops of {faction!n} were on the march."
    )
    chapter = "On the march"

    left: int
    region: int
    retreating: bool = False

    def occupied_army(self) -> int:
        return self.army

    def tell(self, names: Names) -> str:
        verb = "fell back" if self.retreating else "moved"
        return f"{names[self.army]} {verb} from {names[self.left]} to {names[self.region]}."


class CommanderAssigned(ArmyEvent):
    audience = Audience(all="army")
    chapter = "In camp"

    commander: int | None = None

    def tell(self, names: Names) -> str:
        commander = "Nobody" if self.commander is None else names[self.commander]
        return f"{commander} now commands {names[self.army]}."


class ArmyDisbanded(ArmyEvent):
    audience = Audience(all="army")
    chapter = "In camp"

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} was broken up."


class Posting(UnitEvent):
    chapter = "In camp"

    army: int

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, self.army)


class UnitJoinedArmy(Posting):
    audience = Audience(all="army", onlookers="army", says="Troops of {faction!n} took the field.")

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} joined {names[self.army]}."


class UnitLeftArmy(Posting):
    audience = Audience(all="army", onlookers="army", says="Troops of {faction!n} left the field.")

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} left {names[self.army]}."
