"""Events of factions, their treasuries and their characters."""

from ledger.events.audience import EVERYONE, OWN_FACTION, Audience
from ledger.events.base import FactionEvent, Line, Names, Payment, Source
from ledger.values.wording import a_few, listed


def as_category(category: str | None) -> str:
    """The end of a sentence about a payment."""
    return f", as {category}" if category else ""


class FactionAdded(Payment):
    audience = OWN_FACTION
    heading = "opening treasury"

    name: str
    income: int

    def tell(self, names: Names) -> str:
        return (
            f"{self.name} entered the campaign with {self.amount:,} coins "
            f"and an income of {self.income:,}."
        )


class IncomeSet(FactionEvent):
    audience = OWN_FACTION

    income: int

    def tell(self, names: Names) -> str:
        return f"The income of {names[self.faction]} is now {self.income:,}."


class IncomeReceived(Payment):
    audience = OWN_FACTION
    rule = "income arrives each payday"
    heading = "income"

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
        return f"income {self.amount - self.revenue:,} + revenue {self.revenue:,} = {self.amount:,}"

    def tell(self, names: Names) -> str:
        hindered = [
            f"{names[s.thing]} ({s.hindrance})"
            for s in self.sources or ()
            if s.thing and s.hindrance
        ]
        lessened = f" It was lessened by {a_few(hindered)}." if hindered else ""
        return f"{names[self.faction]} received its income of {self.amount:,}.{lessened}"


class TreasuryAdjusted(Payment):
    audience = OWN_FACTION
    heading = "credits and debits"

    category: str | None = None

    def lines(self) -> list[Line]:
        return [Line(self.faction, self.amount, self.heading, self.category or self.heading)]

    def tell(self, names: Names) -> str:
        verb = "debited" if self.amount < 0 else "credited"
        return f"{names[self.faction]} was {verb} {abs(self.amount):,}{as_category(self.category)}."


class PayrollSet(FactionEvent):
    audience = OWN_FACTION

    payroll: bool

    def tell(self, names: Names) -> str:
        wages = "draw wages again" if self.payroll else "draw no wages from now on"
        return f"The units of {names[self.faction]} {wages}."


class FactionColoured(FactionEvent):
    audience = Audience(all=EVERYONE)

    colour: str

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} is shown in the colour {self.colour}."


class PayOrderSet(FactionEvent):
    audience = OWN_FACTION

    first: tuple[int, ...]

    def tell(self, names: Names) -> str:
        if not self.first:
            return f"{names[self.faction]} pays its units in the order raised."
        first = ", then ".join(names[unit] for unit in self.first)
        return f"{names[self.faction]} pays first {first}."


class CharacterEvent(FactionEvent):
    audience = OWN_FACTION

    character: int
    skills: dict[str, int]

    def subjects(self) -> tuple[int, ...]:
        return (self.character, self.faction)

    def _skills(self) -> str:
        return listed(f"{skill} {level}" for skill, level in self.skills.items())


class CharacterAdded(CharacterEvent):
    name: str

    def tell(self, names: Names) -> str:
        return f"{self.name} joined {names[self.faction]}. Skills: {self._skills()}."


class SkillsSet(CharacterEvent):
    def tell(self, names: Names) -> str:
        return f"{names[self.character]} now has {self._skills()}."
