"""Events of a weak siege, a cornered army, hungry prisoners and a resented conquest."""

from ledger.events.audience import EVERYONE, OWN_FACTION, Audience
from ledger.events.base import FactionEvent, Names, Payment
from ledger.events.realm import ArmyEvent
from ledger.games.last_war.events.postures import Postured
from ledger.games.last_war.events.sieges import SiegeEvent
from ledger.games.last_war.events.states import StateEvent
from ledger.values.wording import counted, listed, men


class SiegeFellShort(SiegeEvent):
    # The men needed would give away how many are inside.
    audience = Audience(
        outline=EVERYONE, says="The besiegers of {region!n} were too few to cut it off."
    )
    rule = "a siege has no effect unless the besiegers are enough to cut the city off"

    men: int
    needed: int

    def tell(self, names: Names) -> str:
        return (
            f"The besiegers of {names[self.region]} were too few to cut it off: "
            f"{men(self.men)}, where it takes {self.needed:,}."
        )


class ArmySheltered(Postured):
    audience = Audience(
        all="army", outline="foe", says="The beaten army fell back into the city of {region!n}."
    )
    chapter = "On the march"
    rule = "a beaten army with no other friendly region falls back into its city"

    region: int
    other: int | None = None

    @property
    def foe(self) -> tuple[int, ...]:
        return () if self.other is None else (self.other,)

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} fell back into the city of {names[self.region]}."


class ArmyCornered(ArmyEvent):
    audience = Audience(all="army")
    chapter = "On the march"
    rule = "a plain retreat gives no prisoners, even with nowhere to go"

    region: int

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} could not leave {names[self.region]}, and gave up the field."


class PrisonersFed(Payment):
    audience = OWN_FACTION
    chapter = "In camp"
    heading = "prisoners"
    rule = "a point of food keeps as many prisoners for a turn as a point of population has people"

    food: int
    fed: int

    def tell(self, names: Names) -> str:
        return (
            f"{names[self.faction]} gave {counted(self.fed, 'prisoner')} {self.food:,} food, "
            f"for {-self.amount:,}."
        )

    def working(self, field: str) -> str | None:
        price = -self.amount // self.food
        return f"{self.food:,} food × {price:,} = {-self.amount:,}" if field == "treasury" else None


class PrisonersStarved(StateEvent):
    audience = Audience(all="faction", outline=EVERYONE, says="{faction!n} let prisoners starve.")
    chapter = "Name and standing"
    rule = "prisoners who get no food in a turn starve"
    alarming = True

    unfed: int
    deaths: int

    def tell(self, names: Names) -> str:
        return (
            f"{names[self.faction]} left {counted(self.unfed, 'prisoner')} unfed, "
            f"and {self.deaths:,} of them died."
        )


class ConquestResented(FactionEvent):
    audience = OWN_FACTION
    chapter = "Sieges and conquests"
    rule = "a conqueror's honour, and the grudge of the people's race, add to a conquest's unrest"

    region: int
    # The unrest that each adds. Good honour takes some away.
    for_honour: int
    for_grudge: int

    def subjects(self) -> tuple[int, ...]:
        return (self.region, self.faction)

    def tell(self, names: Names) -> str:
        causes = {"its honour": self.for_honour, "their grudge": self.for_grudge}
        unrest = listed(f"{by:+,} for {cause}" for cause, by in causes.items() if by)
        return f"The people of {names[self.region]} met {names[self.faction]} with unrest {unrest}."
