"""Events of the map: regions, and the armies that stand in them."""

from ledger.events.audience import EVERYONE, OWN_FACTION, Audience
from ledger.events.base import CAMPAIGN, Event, FactionEvent, Names, UnitEvent
from ledger.values.ids import Id
from ledger.values.messages import say, template
from ledger.values.model import Model
from ledger.values.terms import listed_fields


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
    region: Id
    owner: Id | None = None
    land: Land
    borders: tuple[Id, ...]

    def subjects(self) -> tuple[int, ...]:
        owners = () if self.owner is None else (self.owner,)
        return (self.region, *self.borders, *owners)


class RegionAdded(RegionEvent):
    audience = Audience(all="region", outline=EVERYONE, says=template("{name} was put on the map."))

    name: str

    def tell(self, names: Names) -> str:
        level = self.land.city
        city = (
            ""
            if level is None
            else say(", with a level {level} city", level)
            if level
            else say(", with a ruin")
        )
        owner = say("nobody") if self.owner is None else names[self.owner]
        return say(
            "{name} was put on the map{city}. It belongs to {owner}.", self.name, city, owner
        )


# What can be ruled of a region that shows on everyone's map.
_ON_THE_MAP = ("owner", "unowned", "holder", "border", "city", "no-city", "sea")


class RegionRuled(RegionEvent):
    audience = Audience(
        all="region",
        outline=EVERYONE,
        says=template("The GM ruled that {region!n} has {on_the_map}."),
        when="on_the_map",
    )
    chapter = say("Rulings")
    rule = say("the GM's ruling")

    holder: Id | None = None
    garrisoned: bool
    ruled: dict[str, str]

    @property
    def on_the_map(self) -> str:
        shown = {field: value for field, value in self.ruled.items() if field in _ON_THE_MAP}
        return listed_fields(shown) if shown else ""

    def tell(self, names: Names) -> str:
        values = listed_fields(self.ruled)
        return self.say("The GM ruled that {region} has {values}.", names, values=values)


class ArmyEvent(FactionEvent):
    army: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.army, self.faction)


class ArmyFormed(ArmyEvent):
    audience = OWN_FACTION
    chapter = say("In camp")

    name: str
    region: Id
    commander: Id | None = None

    def tell(self, names: Names) -> str:
        if self.commander is None:
            return self.say("{faction} formed {name} in {region}.", names)
        return self.say("{faction} formed {name} in {region} under {commander}.", names)


class ArmyMoved(ArmyEvent):
    audience = Audience(
        all="army",
        onlookers="left region",
        says=template("Troops of {faction!n} were on the march."),
    )
    chapter = say("On the march")

    left: Id
    region: Id
    retreating: bool = False

    def occupied_army(self) -> int:
        return self.army

    def tell(self, names: Names) -> str:
        if self.retreating:
            return self.say("{army} fell back from {left} to {region}.", names)
        return self.say("{army} moved from {left} to {region}.", names)


class CommanderAssigned(ArmyEvent):
    audience = Audience(all="army")
    chapter = say("In camp")

    commander: Id | None = None

    def tell(self, names: Names) -> str:
        if self.commander is None:
            return self.say("Nobody now commands {army}.", names)
        return self.say("{commander} now commands {army}.", names)


class ArmyRenamed(ArmyEvent):
    audience = Audience(all="army")
    chapter = say("In camp")

    before: str
    name: str

    def subjects(self) -> tuple[int, ...]:
        return (self.army, self.faction, CAMPAIGN)

    def tell(self, names: Names) -> str:
        return self.say("{before} was renamed {name}.", names)


class ArmyDisbanded(ArmyEvent):
    audience = Audience(all="army")
    chapter = say("In camp")

    def tell(self, names: Names) -> str:
        return self.say("{army} was broken up.", names)


class Posting(UnitEvent):
    chapter = say("In camp")

    army: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, self.army)


class UnitJoinedArmy(Posting):
    audience = Audience(
        all="army", onlookers="army", says=template("Troops of {faction!n} took the field.")
    )

    def tell(self, names: Names) -> str:
        return self.say("{unit} joined {army}.", names)


class UnitLeftArmy(Posting):
    audience = Audience(
        all="army", onlookers="army", says=template("Troops of {faction!n} left the field.")
    )

    def tell(self, names: Names) -> str:
        return self.say("{unit} left {army}.", names)
