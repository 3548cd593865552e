"""Events that make, reshape and end units."""

from ledger.events.audience import OWN_FACTION, Audience
from ledger.events.base import CAMPAIGN, Names, Payment, UnitEvent
from ledger.values.fixed import Fixed, shown
from ledger.values.model import Model
from ledger.values.wording import listed, men


class Body(Model):
    """A body of men, and their averages."""

    men: int
    wounded: int
    skill: Fixed
    strength: Fixed
    drill: Fixed
    morale: Fixed
    # Morale lost to missed pay, which a house rule may let later pay win back.
    grievance: Fixed
    weapon: Fixed
    defence_modifier: Fixed
    armour: Fixed
    condition: Fixed
    kit_price: int

    @property
    def roll(self) -> int:
        return self.men + self.wounded

    def figure(self, field: str) -> str:
        value = getattr(self, field)
        return f"{value:,}" if field in WHOLE_FIELDS else shown(value)


HEAD_COUNTS = ("men", "wounded")
WHOLE_FIELDS = (*HEAD_COUNTS, "kit_price")


class Mustered(UnitEvent):
    """An event that leaves a unit with a new body of men."""

    audience = OWN_FACTION

    body: Body


class Founded(Mustered):
    name: str
    type: str
    mount: int


class Blended(Mustered):
    """Two bodies became one."""

    rule = "two bodies of men average, weighted by their rolls"

    before: Body
    joined: Body

    def working(self, field: str) -> str | None:
        if field not in Body.model_fields:
            return None
        old, new, result = (body.figure(field) for body in (self.before, self.joined, self.body))
        if field in HEAD_COUNTS:
            return f"{old} + {new} = {result}"
        weighted = f"{old} × {self.before.roll:,} + {new} × {self.joined.roll:,}"
        return f"({weighted}) / {self.body.roll:,} = {result}"


class UnitRaised(Founded, Payment):
    heading = "raising"

    def tell(self, names: Names) -> str:
        cost = f", for {-self.amount:,}" if self.amount else ""
        return (
            f"{names[self.faction]} raised {self.name}: {men(self.body.men)}, "
            f"{self.type} of Skill {shown(self.body.skill)}{cost}."
        )

    def working(self, field: str) -> str | None:
        if field == "morale":
            return f"half of Skill {shown(self.body.skill)}, within the bounds of Morale"
        return _price_working(self.amount, self.body.men) if field == "treasury" else None


class MenRecruited(Blended, Payment):
    chapter = "In camp"
    heading = "recruits"

    def tell(self, names: Names) -> str:
        cost = f", for {-self.amount:,}" if self.amount else ""
        return (
            f"{names[self.unit]} recruited {men(self.joined.men)} "
            f"of Skill {shown(self.joined.skill)}{cost}."
        )

    def working(self, field: str) -> str | None:
        if field == "treasury":
            return _price_working(self.amount, self.joined.men)
        return super().working(field)


def _price_working(amount: int, count: int) -> str:
    return f"{men(count)} × {-amount // count:,} for kit, mount and bounty = {-amount:,}"


class UnitAbsorbed(Blended):
    other: int

    def forebear(self) -> int:
        return self.other

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} took in the {men(self.joined.roll)} of {names[self.other]}."


class UnitSplit(Mustered):
    rule = "a split shares the wounded in proportion"

    other: int
    men: int
    wounded: int

    def tell(self, names: Names) -> str:
        wounded = f" and {self.wounded:,} wounded" if self.wounded else ""
        return f"{names[self.unit]} gave {men(self.men)}{wounded} to form {names[self.other]}."

    def working(self, field: str) -> str | None:
        if field not in HEAD_COUNTS:
            return None
        gone, left = getattr(self, field), getattr(self.body, field)
        return f"{left + gone:,} − {gone:,} = {left:,}"


class UnitDetached(Founded):
    chapter = "In camp"
    rule = UnitSplit.rule

    other: int

    def forebear(self) -> int:
        return self.other

    def tell(self, names: Names) -> str:
        return f"{self.name} was formed from {men(self.body.roll)} of {names[self.other]}."


class UnitRenamed(UnitEvent):
    audience = OWN_FACTION
    chapter = "In camp"

    before: str
    name: str

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, CAMPAIGN)

    def tell(self, names: Names) -> str:
        return f"{self.before} was renamed {self.name}."


class UnitRuled(Mustered):
    chapter = "Rulings"
    rule = "the GM's ruling"

    type: str
    mount: int
    # The fields that the GM set, with their values as typed.
    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed(f"{field} {value}" for field, value in self.ruled.items())
        return f"The GM ruled that {names[self.unit]} has {values}."


class UnitEquipped(Mustered, Payment):
    chapter = "In camp"
    rule = "new kit and mounts are bought for the whole roll, and new kit is in full condition"
    heading = "equipment"

    mount: int
    new_kit: bool
    new_mounts: bool

    def tell(self, names: Names) -> str:
        if not self.mount and not self.new_kit:
            return f"{names[self.unit]} gave up its mounts."
        bought = ["new kit"] * self.new_kit + [f"+{self.mount} mounts"] * self.new_mounts
        cost = f", for {-self.amount:,}" if self.amount else ""
        return f"{names[self.unit]} was given {listed(bought)}{cost}."

    def working(self, field: str) -> str | None:
        if field != "treasury":
            return None
        return f"{men(self.body.roll)} × {-self.amount // self.body.roll:,} = {-self.amount:,}"


class UnitTransferred(UnitEvent):
    audience = Audience(all="faction left")
    chapter = "In camp"
    rule = UnitRuled.rule

    left: int

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, self.left)

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} went over from {names[self.left]} to {names[self.faction]}."


class MoraleChanged(UnitEvent):
    """The base of a game's event that changes a unit's Morale."""

    before: Fixed
    morale: Fixed

    def working(self, field: str) -> str:
        sign, by = "−" if self.morale < self.before else "+", abs(self.morale - self.before)
        return f"{shown(self.before)} {sign} {shown(by)} = {shown(self.morale)}"


class Emptied(UnitEvent):
    """Everyone on the roll left it."""

    audience = OWN_FACTION

    men: int
    wounded: int


class UnitDisbanded(Emptied):
    chapter = "In camp"

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} was disbanded: {men(self.men + self.wounded)} went home."


class UnitMerged(Emptied):
    chapter = "In camp"

    into: int

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} was merged into {names[self.into]}."


class UnitDestroyed(UnitEvent):
    audience = OWN_FACTION
    chapter = "The beaten"
    rule = "a unit with nobody on its roll is destroyed"
    alarming = True

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} was destroyed."
