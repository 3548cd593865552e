"""`diff`, and how differences are laid out."""

from typing import Annotated

from ledger.questions.comparing.differences import Diff, Differences, diff_of
from ledger.questions.lookout import CoreQuestion, ForFaction, ForPublic, Lookout
from ledger.questions.things import MOST_ROWS
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.values.messages import say
from ledger.values.wording import figure

_MOST_DIFFERENCES = 40
_DERIVED = (
    *("class", "quantity", "can_fight", "attack", "defence", "movement", "speed"),
    *("repair_cost", "revenues", "short"),
)
_AFTER_FACTIONS = "contracts loans regions routes armies characters rules units games"


def show_differences(
    out: Layout,
    differences: Differences,
    a: str,
    b: str,
    most: int | None = _MOST_DIFFERENCES,
) -> bool:
    """Returns whether there were any. With no `most`, what follows from other fields shows too."""
    factions = [*differences.factions, *differences.states]
    order = list(dict.fromkeys(each.name for each in factions))
    things = sorted(factions, key=lambda each: order.index(each.name))
    for kind in _AFTER_FACTIONS.split():
        things += getattr(differences, kind)
    rows: list[tuple[object, ...]] = []
    for thing in things:
        if thing.only_in:
            rows.append((thing.name, "exists", thing.only_in == "a", thing.only_in == "b", ""))
        primary = [field for field in thing.changes if field not in _DERIVED]
        for field in primary if most and primary else thing.changes:
            by = thing.by.get(field)
            change = "" if by is None else f"{'+' if by > 0 else ''}{figure(by, None)}"
            rows.append((thing.name, field.replace("_", " "), *thing.changes[field], change))
    if rows:
        out.table(("What", "Field", a, b, "By"), rows[:most], decimals=None)
    if most and len(rows) > most:
        out.line(say("... and {count:,} more: add {--all}.", len(rows) - most), "faint")
    return bool(rows)


class ShowDiff(CoreQuestion[Diff]):
    """Show how two timelines or points differ."""

    kind = "diff"
    positional = ("a", "b")
    labels = {"a": "Compare", "b": "With"}
    dated = False

    a: Annotated[str, doc("A timeline, a point, or TIMELINE@POINT.")]
    b: Annotated[str, doc("Another.")]
    faction: ForFaction = None
    public: ForPublic = False
    all_: Everything = False

    def answer(self, vantage: Lookout) -> Diff:
        return diff_of(vantage.engine, self.a, self.b, self.faction, self.public)

    def lay_out(self, answer: Diff, out: Layout) -> None:
        a, b = self.a, self.b
        out.line(
            say(
                "{first} ({date}) against {second} ({second_date})",
                *(a, answer.a.date, b, answer.b.date),
            ),
            "strong",
        )
        if self.faction is not None or self.public:
            out.line(say("As far as {faction} may see.", self.faction or say("the public")))
        elif answer.a.first_own_entry and answer.b.first_own_entry:
            out.line(
                say(
                    "They part after entry {parted_after}: {first} goes on with {first_own_entry}, "
                    "and {second} with {second_first_own_entry}.",
                    *(answer.parted_after, a, answer.a.first_own_entry, b),
                    answer.b.first_own_entry,
                )
            )
        else:
            out.line(
                say(
                    "They share every entry up to {parted_after}, where one stops.",
                    answer.parted_after,
                )
            )
        if not show_differences(out, answer, a, b, None if self.all_ else MOST_ROWS):
            out.line(say("No unit, treasury or region differs."))
