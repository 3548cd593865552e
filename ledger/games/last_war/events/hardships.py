"""Events of a weak siege, a cornered army, hungry prisoners and a resented conquest."""

from ledger.games.last_war.events.postures import Postured
from ledger.games.last_war.events.sieges import SiegeEvent
from ledger.games.last_war.events.states import StateEvent
from ledger.plugin.events import (
    EVERYONE,
    OWN_FACTION,
    ArmyEvent,
    Audience,
    FactionEvent,
    Names,
    Payment,
)
from ledger.plugin.values import Id
from ledger.plugin.words import counted, listed, men, say, template


class SiegeFellShort(SiegeEvent):
    # The men needed would give away how many are inside.
    audience = Audience(
        outline=EVERYONE, says=template("The besiegers of {region!n} were too few to cut it off.")
    )
    rule = say("a siege has no effect unless the besiegers are enough to cut the city off")

    men: int
    needed: int

    def tell(self, names: Names) -> str:
        return self.say(
            "The besiegers of {region} were too few to cut it off: "
            "{men}, where it takes {needed:,}.",
            names,
            men=men(self.men),
        )


class ArmySheltered(Postured):
    audience = Audience(
        all="army",
        outline="foe",
        says=template("The beaten army fell back into the city of {region!n}."),
    )
    chapter = say("On the march")
    rule = say("a beaten army with no other friendly region falls back into its city")

    region: Id
    other: Id | None = None

    @property
    def foe(self) -> tuple[int, ...]:
        return () if self.other is None else (self.other,)

    def tell(self, names: Names) -> str:
        return self.say("{army} fell back into the city of {region}.", names)


class ArmyCornered(ArmyEvent):
    audience = Audience(all="army")
    chapter = say("On the march")
    rule = say("a plain retreat gives no prisoners, even with nowhere to go")

    region: Id

    def tell(self, names: Names) -> str:
        return self.say("{army} could not leave {region}, and gave up the field.", names)


class PrisonersFed(Payment):
    audience = OWN_FACTION
    chapter = say("In camp")
    heading = say("prisoners")
    rule = say(
        "a point of food keeps as many prisoners for a turn as a point of population has people"
    )

    food: int
    fed: int

    def tell(self, names: Names) -> str:
        return self.say(
            "{faction} gave {prisoners} {food:,} food, for {amount:,}.",
            names,
            prisoners=counted(self.fed, "prisoner", "prisoners"),
            amount=-self.amount,
        )

    def working(self, field: str) -> str | None:
        price = -self.amount // self.food
        return (
            say("{food:,} food × {price:,} = {amount:,}", self.food, price, -self.amount)
            if field == "treasury"
            else None
        )


class PrisonersStarved(StateEvent):
    audience = Audience(
        all="faction", outline=EVERYONE, says=template("{faction!n} let prisoners starve.")
    )
    chapter = say("Name and standing")
    rule = say("prisoners who get no food in a turn starve")
    alarming = True

    unfed: int
    deaths: int

    def tell(self, names: Names) -> str:
        return self.say(
            "{faction} left {prisoners} unfed, and {deaths:,} of them died.",
            names,
            prisoners=counted(self.unfed, "prisoner", "prisoners"),
        )


class ConquestResented(FactionEvent):
    audience = OWN_FACTION
    chapter = say("Sieges and conquests")
    rule = say(
        "a conqueror's honour, and the grudge of the people's race, add to a conquest's unrest"
    )

    region: Id
    # The unrest that each adds. Good honour takes some away.
    for_honour: int
    for_grudge: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)

    def tell(self, names: Names) -> str:
        causes = {say("its honour"): self.for_honour, say("their grudge"): self.for_grudge}
        unrest = listed(say("{by:+,} for {cause}", by, cause) for cause, by in causes.items() if by)
        return self.say(
            "The people of {region} met {faction} with unrest {unrest}.", names, unrest=unrest
        )
