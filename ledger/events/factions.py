"""Events of factions, their treasuries and their characters."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import FactionEvent, Names, Payment
from ledger.values.wording import listed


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

    def working(self, field: str) -> str | None:
        if not self.revenue:
            return None
        return f"income {self.amount - self.revenue:,} + revenue {self.revenue:,} = {self.amount:,}"

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} received its income of {self.amount:,}."


class TreasuryAdjusted(Payment):
    audience = OWN_FACTION
    heading = "credits and debits"

    def tell(self, names: Names) -> str:
        verb = "debited" if self.amount < 0 else "credited"
        return f"{names[self.faction]} was {verb} {abs(self.amount):,}."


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
