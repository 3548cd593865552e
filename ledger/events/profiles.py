"""Changes to a unit's sheet in one of the battle systems."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, UnitEvent
from ledger.values.dice import Roll
from ledger.values.wording import listed

Value = bool | int | str


def worded(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class SheetChanged(UnitEvent):
    audience = OWN_FACTION
    rule = "a unit keeps a sheet for each battle system"

    system: str
    # Each field's value before and after.
    changes: dict[str, tuple[Value, Value]]
    # The fields that follow from the unit again.
    unset: tuple[str, ...] = ()
    cause: str
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def working(self, field: str) -> str | None:
        before, after = self.changes[field.partition(".")[2]]
        if type(before) is not int or type(after) is not int:
            return None
        return f"{before} {'−' if after < before else '+'} {abs(after - before)} = {after}"

    def tell(self, names: Names) -> str:
        values = listed(
            f"{field.replace('_', ' ')} {worded(after)}"
            for field, (_, after) in self.changes.items()
        )
        return f"{names[self.unit]} has {values} in the {self.system} rules: {self.cause}."
