"""What can be asked at the table: the order of battle, a group's check, and the modifiers."""

from collections.abc import Sequence
from typing import Annotated

from ledger.games.empire import views
from ledger.plugin.commands import FactionRef, UnitRef, doc
from ledger.plugin.questions import Layout, Question, Vantage
from ledger.plugin.words import listed, say

Units = Annotated[Sequence[UnitRef], doc("The units.", "UNIT")]
InColumn = Annotated[Sequence[UnitRef], doc("Suppose that it is in column.")]
InDisorder = Annotated[Sequence[UnitRef], doc("Suppose that it is in disorder.")]


class ShowCorps(Question[views.Corps]):
    """Show a faction's order of battle, against its limit of divisions."""

    kind = "empire corps"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Whose corps it is.")]

    def answer(self, vantage: Vantage) -> views.Corps:
        return views.corps_of(vantage.world, self.faction)

    def lay_out(self, corps: views.Corps, out: Layout) -> None:
        limit = corps.faction, corps.points, corps.most_divisions
        out.line(say("{faction}: {points} points, so at most {most} divisions", *limit), "strong")
        out.records(corps.units)
        if corps.fault:
            out.line(corps.fault, "alarm")


class CheckGroup(Question[views.GroupCheck]):
    """Check that units can form a group, and name each rule that they break."""

    kind = "empire group"
    positional = ("units",)

    units: Units
    place: Annotated[
        Sequence[tuple[UnitRef, str]],
        doc("Its centre in centimetres, and degrees.", "UNIT=X,Y,FACING"),
    ] = []
    column: InColumn = []
    disordered: InDisorder = []
    road: Annotated[bool, doc("They are on a road.")] = False

    def answer(self, vantage: Vantage) -> views.GroupCheck:
        how = views.Supposing(column=self.column, disordered=self.disordered, places=self.place)
        return views.group_check(vantage.world, self.units, self.road, how)

    def finds_fault(self, group: views.GroupCheck) -> bool:
        return not group.ok

    def lay_out(self, group: views.GroupCheck, out: Layout) -> None:
        for fault in group.faults:
            out.line(fault, "alarm")
        if group.unplaced:
            units = listed(group.unplaced)
            out.line(
                say("With no place for {units}, distance and facing are not fully checked.", units)
            )
        out.line(say("They can form a group.") if group.ok else say("They are no group."), "strong")


class ListModifiers(Question[list[views.Itemised]]):
    """List the modifiers of a charge, a combat or fire between two units, or of a morale test."""

    kind = "empire modifiers"
    positional = ("test", "units")
    listed_as = "units"

    test: Annotated[str, doc("charge, combat, fire or morale.")]
    units: Units
    countered: Annotated[bool, doc("The enemy counter-charges.")] = False
    flank: Annotated[bool, doc("The enemy is taken in the flank or rear.")] = False
    column: InColumn = []
    disordered: InDisorder = []

    def answer(self, vantage: Vantage) -> list[views.Itemised]:
        how = views.Supposing(column=self.column, disordered=self.disordered)
        return views.itemised(vantage.world, self.test, self.units, self.countered, self.flank, how)

    def lay_out(self, sides: list[views.Itemised], out: Layout) -> None:
        for side in sides:
            out.line(say("{unit}: {total:+}", side.unit, side.total), "strong")
            for cause, value in side.modifiers.items():
                out.line(say("  {value:+} {cause}", value, cause))
