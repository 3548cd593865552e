"""Events of factions, their treasuries and their characters."""

from ledger.events.audience import EVERYONE, OWN_FACTION, Audience
from ledger.events.base import FactionEvent, Line, Names, Payment, Source
from ledger.values.ids import Id
from ledger.values.messages import joined, say
from ledger.values.wording import a_few, listed_values


def as_category(category: str | None) -> str:
    """The end of a sentence about a payment."""
    return say(", as {category}", category) if category else ""


class FactionAdded(Payment):
    audience = OWN_FACTION
    heading = say("opening treasury")

    name: str
    income: int

    def tell(self, names: Names) -> str:
        return self.say(
            "{name} entered the campaign with {amount:,} coins and an income of {income:,}.", names
        )


class IncomeSet(FactionEvent):
    audience = OWN_FACTION

    income: int

    def tell(self, names: Names) -> str:
        return self.say("The income of {faction} is now {income:,}.", names)


class IncomeReceived(Payment):
    audience = OWN_FACTION
    rule = say("income arrives each payday")
    heading = say("income")

    # The part of it that comes from the map.
    revenue: int | None = None
    # Each source of that, and each that has just stopped paying.
    sources: tuple[Source, ...] | None = None

    def lines(self) -> list[Line]:
        sources = self.sources or ()
        rest = self.amount - sum(source.amount for source in sources)
        parts: list[tuple[int, Source | None]] = [(rest, None)] if rest or not sources else []
        parts += ((source.amount, source) for source in sources)
        return [
            Line(self.faction, coins, self.heading, self.heading, None, s) for coins, s in parts
        ]

    def working(self, field: str) -> str | None:
        if not self.revenue:
            return None
        return say(
            "income {amount:,} + revenue {revenue:,} = {total:,}",
            *(self.amount - self.revenue, self.revenue, self.amount),
        )

    def tell(self, names: Names) -> str:
        hindered = [
            say("{thing} ({hindrance})", names[s.thing], s.trouble())
            for s in self.sources or ()
            if s.thing and s.hindrance
        ]
        received = self.say("{faction} received its income of {amount:,}.", names)
        return (
            joined([received, say("It was lessened by {hindered}.", a_few(hindered))])
            if hindered
            else received
        )


class TreasuryAdjusted(Payment):
    audience = OWN_FACTION
    heading = say("credits and debits")

    category: str | None = None

    def lines(self) -> list[Line]:
        return [Line(self.faction, self.amount, self.heading, self.category or self.heading)]

    def tell(self, names: Names) -> str:
        faction, coins, category = names[self.faction], abs(self.amount), as_category(self.category)
        if self.amount < 0:
            return say("{faction} was debited {coins:,}{category}.", faction, coins, category)
        return say("{faction} was credited {coins:,}{category}.", faction, coins, category)


class PayrollSet(FactionEvent):
    audience = OWN_FACTION

    payroll: bool

    def tell(self, names: Names) -> str:
        if self.payroll:
            return self.say("The units of {faction} draw wages again.", names)
        return self.say("The units of {faction} draw no wages from now on.", names)


class FactionColoured(FactionEvent):
    audience = Audience(all=EVERYONE)

    colour: str

    def tell(self, names: Names) -> str:
        return self.say("{faction} is shown in the colour {colour}.", names)


class PayOrderSet(FactionEvent):
    audience = OWN_FACTION

    first: tuple[Id, ...]

    def tell(self, names: Names) -> str:
        if not self.first:
            return self.say("{faction} pays its units in the order raised.", names)
        first = joined((names[unit] for unit in self.first), say(", then "))
        return self.say("{faction} pays first {first}.", names, first=first)


class CharacterEvent(FactionEvent):
    audience = OWN_FACTION

    character: Id
    skills: dict[str, int]

    def subjects(self) -> tuple[int, ...]:
        return (self.character, self.faction)


class CharacterAdded(CharacterEvent):
    name: str

    def tell(self, names: Names) -> str:
        return self.say(
            "{name} joined {faction}. Skills: {listed_values}.",
            names,
            listed_values=listed_values(self.skills),
        )


class SkillsSet(CharacterEvent):
    def tell(self, names: Names) -> str:
        return self.say(
            "{character} now has {listed_values}.", names, listed_values=listed_values(self.skills)
        )
