"""Events of pay, and of its absence."""

from functools import lru_cache

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, Payment, UnitEvent
from ledger.values.fixed import Fixed, shown
from ledger.values.messages import plural, say
from ledger.values.wording import men


# Most events are wages, and a unit's are the same month after month.
@lru_cache(maxsize=4_096)
def _paid(unit: str, coins: int) -> str:
    return say("{unit} was paid {coins:,}.", unit, coins)


@lru_cache(maxsize=4_096)
def _bill(skill: Fixed, wage: int, roll: int, upkeep: int | None, coins: int) -> str:
    mounts = say(" + {upkeep:,} × {roll:,} mounts", upkeep, roll) if upkeep else ""
    figures = shown(skill), wage, men(roll), mounts, coins
    return say("Skill {skill} × {wage:,} × {men}{mounts} = {coins:,}", *figures)


class WagesPaid(UnitEvent, Payment):
    audience = OWN_FACTION
    rule = say("a unit is paid for its whole roll each payday")
    heading = say("wages")

    roll: int
    skill: Fixed
    wage: int
    mount_upkeep: int | None = None
    # For one of a type of the house book, in place of the wage.
    upkeep: int | None = None

    def tell(self, names: Names) -> str:
        return _paid(names[self.unit], -self.amount)

    def working(self, field: str) -> str:
        if self.upkeep is not None:
            return say(
                "its type's upkeep {upkeep:,} × {roll:,} on the roll = {bill:,}",
                *(self.upkeep, self.roll, -self.amount),
            )
        return _bill(self.skill, self.wage, self.roll, self.mount_upkeep, -self.amount)


class WagesMissed(UnitEvent):
    audience = OWN_FACTION
    mark = "missed payday"
    rule = say("an unpaid unit loses men and Morale")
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
        unit, count = names[self.unit], self.deserters
        if self.withheld:
            why = say("its pay of {bill:,} was withheld", self.bill)
        else:
            why = self.say("its bill was {bill:,} and {faction} had {treasury:,}", names)
        return plural(
            count,
            "{unit} went unpaid and {count:,} man deserted: {why}.",
            "{unit} went unpaid and {count:,} men deserted: {why}.",
            *(unit, count, why),
        )

    def working(self, field: str) -> str | None:
        if field == "morale":
            before = shown(self.morale + self.morale_lost)
            return say("{a} − {b} = {c}", before, shown(self.morale_lost), shown(self.morale))
        fit = self.men + self.deserters
        return say(
            "{desertion}% of {fit:,}, rounded down, "
            "is {deserters:,}; {fit:,} − {deserters:,} = {men:,}",
            *(shown(100 * self.desertion), fit, self.deserters, self.men),
        )


class MoraleRestored(UnitEvent):
    audience = OWN_FACTION
    rule = say("by house rule, pay wins back Morale lost to missed pay")

    gain: Fixed
    morale: Fixed

    def tell(self, names: Names) -> str:
        return self.say("Pay won back {gain} Morale for {unit}.", names, gain=shown(self.gain))

    def working(self, field: str) -> str:
        return say(
            "{a} + {b} = {c}", shown(self.morale - self.gain), shown(self.gain), shown(self.morale)
        )


class PayWithheld(UnitEvent):
    audience = OWN_FACTION

    def tell(self, names: Names) -> str:
        return self.say("The pay of {unit} is withheld from now on.", names)


class PayResumed(UnitEvent):
    audience = OWN_FACTION

    def tell(self, names: Names) -> str:
        return self.say("{unit} is to be paid again.", names)


class UnitPayrollSet(UnitEvent):
    audience = OWN_FACTION

    payroll: bool

    def tell(self, names: Names) -> str:
        if self.payroll:
            return self.say("{unit} is on the payroll again.", names)
        return self.say("{unit} draws no wage from now on.", names)
