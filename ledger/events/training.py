"""Events of training and drill."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, UnitEvent
from ledger.values.calendar import Day
from ledger.values.fixed import Fixed, shown
from ledger.values.ids import Id
from ledger.values.messages import in_context, listed, say
from ledger.values.stored_messages import Said
from ledger.values.wording import counted


class TrainingBegan(UnitEvent):
    audience = OWN_FACTION

    trainers: tuple[Id, ...]
    drilling: bool
    months: int | None = None
    # A new order for the same exercise keeps the days of the one that it replaces.
    since: Day
    carried: int
    # The skill that is taught, if the GM named one.
    teaches: str | None = None

    def tell(self, names: Names) -> str:
        exercise = (
            in_context("exercise", "drill") if self.drilling else in_context("exercise", "training")
        )
        exercise = (
            say("{exercise} in {skill}", exercise, self.teaches) if self.teaches else exercise
        )
        trainers = listed(names[trainer] for trainer in self.trainers)
        if self.months:
            return self.say(
                "{unit} began {exercise} under {trainers} for {months}.",
                names,
                exercise=exercise,
                trainers=trainers,
                months=counted(self.months, "month", "months"),
            )
        return self.say(
            "{unit} began {exercise} under {trainers}.", names, exercise=exercise, trainers=trainers
        )


class TrainingMonth(UnitEvent):
    audience = OWN_FACTION
    rule = say("full spans of training days become points, up to the trainer's level")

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
        attribute, days = (
            say("Movement") if self.drilling else say("Skill"),
            counted(self.carried, "day", "days"),
        )
        gain = (
            say("{attribute} +{gain}", attribute, shown(self.gain))
            if self.gain
            else say("no gain yet")
        )
        if self.drilling:
            return self.say(
                "{unit} drilled: {gain}, with {days} over.", names, gain=gain, days=days
            )
        return self.say("{unit} trained: {gain}, with {days} over.", names, gain=gain, days=days)

    def working(self, field: str) -> str:
        if field == "morale":
            before = shown(self.morale - self.morale_gain)
            return say(
                "{before} + {morale_gain} for {gain} Skill gained = {morale}",
                *(before, shown(self.morale_gain), shown(self.gain), shown(self.morale)),
            )
        after = self.drill if self.drilling else self.skill
        return say(
            "{days} days at {days_per_point} a point, up to the trainer's {cap}: "
            "{before} + {gain} = {after}",
            *(self.days, self.days_per_point, self.cap, shown(after - self.gain), shown(self.gain)),
            shown(after),
        )


class TrainingWasted(TrainingMonth):
    alarming = True

    reason: Said

    def tell(self, names: Names) -> str:
        return self.say("{unit} gained nothing from its month of training: {reason}.", names)


class TrainingEnded(UnitEvent):
    audience = OWN_FACTION

    reason: Said

    def tell(self, names: Names) -> str:
        return self.say("The training of {unit} ended: {reason}.", names)
