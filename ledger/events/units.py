"""Events that make, reshape and end units."""

from ledger.events.audience import OWN_FACTION, Audience
from ledger.events.base import CAMPAIGN, Names, Payment, UnitEvent
from ledger.values.fixed import Fixed, shown
from ledger.values.ids import Id
from ledger.values.messages import Numeral, listed, plural, say
from ledger.values.model import Model
from ledger.values.terms import coded, listed_fields
from ledger.values.wording import men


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
        return Numeral(f"{value:,}") if field in WHOLE_FIELDS else shown(value)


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

    rule = say("two bodies of men average, weighted by their rolls")

    before: Body
    joined: Body

    def working(self, field: str) -> str | None:
        if field not in Body.model_fields:
            return None
        old, new, result = (body.figure(field) for body in (self.before, self.joined, self.body))
        if field in HEAD_COUNTS:
            return say("{a} + {b} = {c}", old, new, result)
        return say(
            "({old} × {old_roll:,} + {new} × {new_roll:,}) / {roll:,} = {result}",
            *(old, self.before.roll, new, self.joined.roll, self.body.roll, result),
        )


class UnitRaised(Founded, Payment):
    heading = say("raising")

    def tell(self, names: Names) -> str:
        who, what = (
            names[self.faction],
            say(
                "{men}, {type} of Skill {skill}",
                *(men(self.body.men), coded("type", self.type), shown(self.body.skill)),
            ),
        )
        if self.amount:
            return say(
                "{faction} raised {name}: {troops}, for {cost:,}.",
                *(who, self.name, what, -self.amount),
            )
        return say("{faction} raised {name}: {troops}.", who, self.name, what)

    def working(self, field: str) -> str | None:
        if field == "morale":
            return say("half of Skill {skill}, within the bounds of Morale", shown(self.body.skill))
        return _price_working(self.amount, self.body.men) if field == "treasury" else None


class MenRecruited(Blended, Payment):
    chapter = say("In camp")
    heading = say("recruits")

    def tell(self, names: Names) -> str:
        troops = say("{men} of Skill {skill}", men(self.joined.men), shown(self.joined.skill))
        if self.amount:
            return self.say(
                "{unit} recruited {troops}, for {cost:,}.", names, troops=troops, cost=-self.amount
            )
        return self.say("{unit} recruited {troops}.", names, troops=troops)

    def working(self, field: str) -> str | None:
        if field == "treasury":
            return _price_working(self.amount, self.joined.men)
        return super().working(field)


def _price_working(amount: int, count: int) -> str:
    return say(
        "{men} × {amount:,} for kit, mount and bounty = {total:,}",
        *(men(count), -amount // count, -amount),
    )


class UnitAbsorbed(Blended):
    other: Id

    def forebear(self) -> int:
        return self.other

    def tell(self, names: Names) -> str:
        return self.say("{unit} took in the {men} of {other}.", names, men=men(self.joined.roll))


class UnitSplit(Mustered):
    rule = say("a split shares the wounded in proportion")

    other: Id
    men: int
    wounded: int

    def tell(self, names: Names) -> str:
        troops = (
            say("{men} and {wounded:,} wounded", men(self.men), self.wounded)
            if self.wounded
            else men(self.men)
        )
        return self.say("{unit} gave {troops} to form {other}.", names, troops=troops)

    def working(self, field: str) -> str | None:
        if field not in HEAD_COUNTS:
            return None
        gone, left = getattr(self, field), getattr(self.body, field)
        return say("{a:,} − {b:,} = {c:,}", left + gone, gone, left)


class UnitDetached(Founded):
    chapter = say("In camp")
    rule = UnitSplit.rule

    other: Id

    def forebear(self) -> int:
        return self.other

    def tell(self, names: Names) -> str:
        return self.say("{name} was formed from {men} of {other}.", names, men=men(self.body.roll))


class UnitRenamed(UnitEvent):
    audience = OWN_FACTION
    chapter = say("In camp")

    before: str
    name: str

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, CAMPAIGN)

    def tell(self, names: Names) -> str:
        return self.say("{before} was renamed {name}.", names)


class UnitRuled(Mustered):
    chapter = say("Rulings")
    rule = say("the GM's ruling")

    type: str
    mount: int
    # The fields that the GM set, with their values as typed.
    ruled: dict[str, str]

    def tell(self, names: Names) -> str:
        values = listed_fields(self.ruled)
        return self.say("The GM ruled that {unit} has {values}.", names, values=values)


class UnitEquipped(Mustered, Payment):
    chapter = say("In camp")
    rule = say("new kit and mounts are bought for the whole roll, and new kit is in full condition")
    heading = say("equipment")

    mount: int
    new_kit: bool
    new_mounts: bool

    def tell(self, names: Names) -> str:
        if not self.mount and not self.new_kit:
            return self.say("{unit} gave up its mounts.", names)
        kit, mounts = say("new kit"), say("+{mount} mounts", self.mount)
        bought = listed([kit] * self.new_kit + [mounts] * self.new_mounts)
        if self.amount:
            return self.say(
                "{unit} was given {bought}, for {cost:,}.", names, bought=bought, cost=-self.amount
            )
        return self.say("{unit} was given {bought}.", names, bought=bought)

    def working(self, field: str) -> str | None:
        if field != "treasury":
            return None
        return say(
            "{a} × {b:,} = {c:,}", men(self.body.roll), -self.amount // self.body.roll, -self.amount
        )


class UnitTransferred(UnitEvent):
    audience = Audience(all="faction left")
    chapter = say("In camp")
    rule = UnitRuled.rule

    left: Id

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, self.left)

    def tell(self, names: Names) -> str:
        return self.say("{unit} went over from {left} to {faction}.", names)


class MoraleChanged(UnitEvent):
    """The base of a game's event that changes a unit's Morale."""

    before: Fixed
    morale: Fixed

    def working(self, field: str) -> str:
        sign, by = "−" if self.morale < self.before else "+", abs(self.morale - self.before)
        return say("{a} {b} {c} = {d}", shown(self.before), sign, shown(by), shown(self.morale))


class Emptied(UnitEvent):
    """Everyone on the roll left it."""

    audience = OWN_FACTION

    men: int
    wounded: int


class UnitDisbanded(Emptied):
    chapter = say("In camp")

    def tell(self, names: Names) -> str:
        roll = self.men + self.wounded
        return plural(
            roll,
            "{unit} was disbanded: {count:,} man went home.",
            "{unit} was disbanded: {count:,} men went home.",
            *(names[self.unit], roll),
        )


class UnitMerged(Emptied):
    chapter = say("In camp")

    into: Id

    def tell(self, names: Names) -> str:
        return self.say("{unit} was merged into {into}.", names)


class UnitDestroyed(UnitEvent):
    audience = OWN_FACTION
    chapter = say("The beaten")
    rule = say("a unit with nobody on its roll is destroyed")
    alarming = True

    def tell(self, names: Names) -> str:
        return self.say("{unit} was destroyed.", names)
