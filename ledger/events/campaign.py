"""Events of the campaign as a whole: its start, its clock, house rules, dice and corrections."""

from typing import Literal

from ledger.events.audience import GM_ONLY, PUBLIC_NEWS
from ledger.events.base import CAMPAIGN, Event, Names
from ledger.values.calendar import Calendar
from ledger.values.wording import counted

Measure = Literal["men", "coins", "orders"]
_MEASURED = {"men": "loss", "coins": "payment", "orders": "sheet"}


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
        return f"{self.name} began, in the {self.calendar.name.removeprefix('The ')} calendar."


class ClockAdvanced(Event):
    """Ends every advance, so that days on which nothing happened pass too."""

    audience = GM_ONLY
    detail = True

    days: int

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return f"The clock moved on {counted(self.days, 'day')}."


class HouseRuleSet(CampaignEvent):
    audience = PUBLIC_NEWS
    chapter = "Rulings"

    setting: str
    before: str
    value: str

    def tell(self, names: Names) -> str:
        return f"House rule: {self.setting} is now {self.value} (it was {self.before})."


class RollTyped(CampaignEvent):
    audience = GM_ONLY

    key: str
    value: int

    def tell(self, names: Names) -> str:
        return f"The GM typed in {self.value} for the roll {self.key}."


class RerollOrdered(CampaignEvent):
    audience = GM_ONLY

    key: str
    rerolls: int

    def tell(self, names: Names) -> str:
        return f"The GM ordered reroll {self.rerolls} of {self.key}."


class EntryCorrected(CampaignEvent):
    """Marks the place on a line where the past was changed. It changes nothing itself."""

    audience = GM_ONLY

    change: str
    # The subjects of the entry, as it was and as it is now.
    touched: tuple[int, ...]
    # The entries of the notes that stood here before. It stands for them, so they are not copied.
    earlier: tuple[int, ...] | None = None

    def tell(self, names: Names) -> str:
        return f"Correction: {self.change}."


class OutcomesKept(EntryCorrected):
    """The outcomes before it were taken from another line, and not decided again."""

    rule = "what was told stands"

    change: str = ""
    # The entry in which they were decided.
    source: int

    def tell(self, names: Names) -> str:
        return f"The outcome was kept from entry {self.source}, and not decided again."


class OutcomeCut(OutcomesKept):
    """A kept outcome did not fit, and was fitted to what there is."""

    rule = "a kept outcome is cut to what there is"

    # The type of the event that did not fit, and whom it was about, if they are there.
    outcome: str
    thing: int | None = None
    # None if it was left out altogether.
    measure: Measure | None = None
    told: int = 0
    kept: int = 0

    def tell(self, names: Names) -> str:
        of = "" if self.thing is None else f" of {names[self.thing]}"
        if self.measure is None:
            return f"The event {self.outcome}{of} in entry {self.source} no longer fits: left out."
        what = _MEASURED[self.measure]
        how = "cut" if self.kept < self.told else "raised"
        return (
            f"The {what}{of} in entry {self.source} was {how} from {self.told:,} {self.measure} "
            f"to the {self.kept:,} that there are."
        )
