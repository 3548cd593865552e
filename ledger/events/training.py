"""Events of training and drill."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, UnitEvent
from ledger.values.calendar import Day
from ledger.values.fixed import Fixed, shown
from ledger.values.wording import counted, listed


class TrainingBegan(UnitEvent):
    audience = OWN_FACTION

    trainers: tuple[int, ...]
    drilling: bool
    months: int | None = None
    # A new order for the same exercise keeps the days of the one that it replaces.
    since: Day
    carried: int
    # The skill that is taught, if the GM named one.
    teaches: str | None = None

    def tell(self, names: Names) -> str:
        exercise = "drill" if self.drilling else "training"
        exercise += f" in {self.teaches}" if self.teaches else ""
        trainers = listed(names[trainer] for trainer in self.trainers)
        span = f" for {counted(self.months, 'month')}" if self.months else ""
        return f"{names[self.unit]} began {exercise} under {trainers}{span}."


class TrainingMonth(UnitEvent):
    audience = OWN_FACTION
    rule = "full spans of training days become points, up to the trainer's level"

    carried: int


class TrainingSettled(TrainingMonth):
    drilling: bool
    days: int
    days_per_point: int
    cap: int
    gain: Fixed
    skill: Fixed
    drill: Fixed
    morale_gain: Fixed
    morale: Fixed

    def tell(self, names: Names) -> str:
        verb, attribute = ("drilled", "Movement") if self.drilling else ("trained", "Skill")
        gain = f"{attribute} +{shown(self.gain)}" if self.gain else "no gain yet"
        return f"{names[self.unit]} {verb}: {gain}, with {counted(self.carried, 'day')} over."

    def working(self, field: str) -> str:
        if field == "morale":
            before = shown(self.morale - self.morale_gain)
            return (
                f"{before} + {shown(self.morale_gain)} for {shown(self.gain)} Skill gained "
                f"= {shown(self.morale)}"
            )
        after = self.drill if self.drilling else self.skill
        return (
            f"{self.days} days at {self.days_per_point} a point, up to the trainer's {self.cap}: "
            f"{shown(after - self.gain)} + {shown(self.gain)} = {shown(after)}"
        )


class TrainingWasted(TrainingMonth):
    alarming = True

    reason: str

    def tell(self, names: Names) -> str:
        return f"{names[self.unit]} gained nothing from its month of training: {self.reason}."


class TrainingEnded(UnitEvent):
    audience = OWN_FACTION

    reason: str

    def tell(self, names: Names) -> str:
        return f"The training of {names[self.unit]} ended: {self.reason}."
