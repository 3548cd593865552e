"""Events of the campaign as a whole: its start, its clock, house rules, dice and corrections."""

from typing import Literal

from ledger.events.audience import GM_ONLY, PUBLIC_NEWS
from ledger.events.base import CAMPAIGN, Event, Names
from ledger.values.calendar import Calendar
from ledger.values.ids import Id
from ledger.values.messages import say, template
from ledger.values.stored_messages import Said
from ledger.values.wording import counted

Measure = Literal["men", "coins", "orders", "steps"]
_CUT = {
    "men": template(
        "The loss{of} in entry {source} was cut from {told:,} men to the {kept:,} that there are."
    ),
    "coins": template(
        "The payment{of} in entry {source} was cut from {told:,} coins "
        "to the {kept:,} that there are."
    ),
    "orders": template(
        "The sheet{of} in entry {source} was cut from {told:,} orders "
        "to the {kept:,} that there are."
    ),
}
_RAISED = {
    "men": template(
        "The loss{of} in entry {source} was raised from {told:,} men "
        "to the {kept:,} that there are."
    ),
    "coins": template(
        "The payment{of} in entry {source} was raised from {told:,} coins "
        "to the {kept:,} that there are."
    ),
    "orders": template(
        "The sheet{of} in entry {source} was raised from {told:,} orders "
        "to the {kept:,} that there are."
    ),
}


class CampaignEvent(Event):
    def subjects(self) -> tuple[int, ...]:
        return (CAMPAIGN,)


class CampaignStarted(CampaignEvent):
    audience = PUBLIC_NEWS

    name: str
    calendar: Calendar
    seed_hash: str
    # None is the first.
    edition: int | None = None

    def tell(self, names: Names) -> str:
        if self.calendar.is_gregorian:
            return say("{name} began, in the Gregorian calendar.", self.name)
        calendar = self.calendar.name.removeprefix("The ")
        return say("{name} began, in the {calendar} calendar.", self.name, calendar)


class ClockAdvanced(Event):
    """Ends every advance, so that days on which nothing happened pass too."""

    audience = GM_ONLY
    detail = True

    days: int

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return say("The clock moved on {days}.", counted(self.days, "day", "days"))


class HouseRuleSet(CampaignEvent):
    audience = PUBLIC_NEWS
    chapter = say("Rulings")

    setting: str
    before: str
    value: str

    def tell(self, names: Names) -> str:
        return self.say("House rule: {setting} is now {value} (it was {before}).", names)


class RollTyped(CampaignEvent):
    audience = GM_ONLY

    key: str
    value: int

    def tell(self, names: Names) -> str:
        return self.say("The GM typed in {value} for the roll {key}.", names)


class RerollOrdered(CampaignEvent):
    audience = GM_ONLY

    key: str
    rerolls: int

    def tell(self, names: Names) -> str:
        return self.say("The GM ordered reroll {rerolls} of {key}.", names)


class EntryCorrected(CampaignEvent):
    """Marks the place on a line where the past was changed. It changes nothing itself."""

    audience = GM_ONLY

    change: Said
    # The subjects of the entry, as it was and as it is now.
    touched: tuple[Id, ...]
    # The entries of the notes that stood here before. It stands for them, so they are not copied.
    earlier: tuple[int, ...] | None = None

    def tell(self, names: Names) -> str:
        return say("Correction: {change}.", self.change)


class OutcomesKept(EntryCorrected):
    """The outcomes before it were taken from another line, and not decided again."""

    rule = say("what was told stands")

    change: Said = ""
    # The entry in which they were decided.
    source: int

    def tell(self, names: Names) -> str:
        return say("The outcome was kept from entry {source}, and not decided again.", self.source)


class OutcomeCut(OutcomesKept):
    """A kept outcome did not fit, and was fitted to what there is."""

    rule = say("a kept outcome is cut to what there is")

    # The type of the event that did not fit, and whom it was about, if they are there.
    outcome: str
    thing: Id | None = None
    # None if it was left out altogether.
    measure: Measure | None = None
    told: int = 0
    kept: int = 0

    def tell(self, names: Names) -> str:
        of = "" if self.thing is None else self.say(" of {thing}", names)
        if self.measure is None:
            return self.say(
                "The event {outcome}{of} in entry {source} no longer fits: left out.", names, of=of
            )
        if self.measure == "steps":
            return say(
                "The steps{of} keep their first figures, and so no longer agree with one another "
                "or with its totals. The totals are what counts.",
                of,
            )
        return self.say((_CUT if self.kept < self.told else _RAISED)[self.measure], names, of=of)


class KeyKept(Event):
    """The thing that is about to be made has its key from an earlier spelling of its name."""

    audience = GM_ONLY
    detail = True
    rule = say("a mended name keeps its dice")

    thing: Id
    key: str

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return say('The keys of its dice keep the name "{key}".', self.key)
