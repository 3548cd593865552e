"""Events of pay, and of its absence."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, Payment, UnitEvent
from ledger.values.fixed import Fixed, shown
from ledger.values.wording import men


class WagesPaid(UnitEvent, Payment):
    audience = OWN_FACTION
    rule = "a unit is paid for its whole roll each payday"
    heading = "wages"

    roll: int
    skill: Fixed
    wage: int
    mount_upkeep: int | None = None

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} was paid {-self.amount:,}."

    def working(self, field: str) -> str:
        mounts = f" + {self.mount_upkeep:,} × {self.roll:,} mounts" if self.mount_upkeep else ""
        wages = f"Skill {shown(self.skill)} × {self.wage:,} × {men(self.roll)}"
        return f"{wages}{mounts} = {-self.amount:,}"


class WagesMissed(UnitEvent):
    audience = OWN_FACTION
    mark = "missed payday"
    rule = "an unpaid unit loses men and Morale"
    alarming = True

    bill: int
    treasury: int
    withheld: bool
    desertion: Fixed
    deserters: int
    men: int
    morale_lost: Fixed
    morale: Fixed

    def tell(self, names: Names) -> str:
        cause = (
            f"its pay of {self.bill:,} was withheld"
            if self.withheld
            else f"its bill was {self.bill:,} and {names[self.faction]} had {self.treasury:,}"
        )
        return f"{names[self.unit]} went unpaid and {men(self.deserters)} deserted: {cause}."

    def working(self, field: str) -> str | None:
        if field == "morale":
            before = shown(self.morale + self.morale_lost)
            return f"{before} − {shown(self.morale_lost)} = {shown(self.morale)}"
        fit = self.men + self.deserters
        return (
            f"{shown(100 * self.desertion)}% of {fit:,}, rounded down, is {self.deserters:,}; "
            f"{fit:,} − {self.deserters:,} = {self.men:,}"
        )


class MoraleRestored(UnitEvent):
    audience = OWN_FACTION
    rule = "by house rule, pay wins back Morale lost to missed pay"

    gain: Fixed
    morale: Fixed

    def tell(self, names: Names) -> str:
        return f"Pay won back {shown(self.gain)} Morale for {names[self.unit]}."

    def working(self, field: str) -> str:
        return f"{shown(self.morale - self.gain)} + {shown(self.gain)} = {shown(self.morale)}"


class PayWithheld(UnitEvent):
    audience = OWN_FACTION

    def tell(self, names: Names) -> str:
        return f"The pay of {names[self.unit]} is withheld from now on."


class PayResumed(UnitEvent):
    audience = OWN_FACTION

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} is to be paid again."


class UnitPayrollSet(UnitEvent):
    audience = OWN_FACTION

    payroll: bool

    def tell(self, names: Names) -> str:
        wage = "is on the payroll again" if self.payroll else "draws no wage from now on"
        return f"{names[self.unit]} {wage}."
