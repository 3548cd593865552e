"""Changes to a unit's sheet in one of the battle systems."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, UnitEvent
from ledger.values.dice import Roll
from ledger.values.messages import message_of, say
from ledger.values.stored_messages import Said
from ledger.values.terms import coded, field_term
from ledger.values.wording import listed_values

Value = bool | int | str


def worded(value: Value) -> str:
    return (say("yes") if value else say("no")) if isinstance(value, bool) else message_of(value)


class SheetChanged(UnitEvent):
    audience = OWN_FACTION
    rule = say("a unit keeps a sheet for each battle system")

    system: str
    # Each field's value before and after.
    changes: dict[str, tuple[Value, Value]]
    # The fields that follow from the unit again.
    unset: tuple[str, ...] = ()
    cause: Said
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def working(self, field: str) -> str | None:
        before, after = self.changes[field.partition(".")[2]]
        if type(before) is not int or type(after) is not int:
            return None
        sign, by = "−" if after < before else "+", abs(after - before)
        return say("{a} {b} {c} = {d}", before, sign, by, after)

    def tell(self, names: Names) -> str:
        values = listed_values(
            {
                field_term(field.replace("_", " ")): worded(coded(f"{self.system}.{field}", after))
                for field, (_, after) in self.changes.items()
            }
        )
        return self.say("{unit} has {values} in the {system} rules: {cause}.", names, values=values)
