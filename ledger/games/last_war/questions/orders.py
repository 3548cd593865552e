"""An order sheet before it is handed in: a blank one, and a checked one."""

from dataclasses import replace
from typing import Annotated, Literal

from ledger.games.last_war.orders.commands import check_sheet
from ledger.games.last_war.views.order_sheets import Template, summary_of, template_for
from ledger.games.last_war.views.suggestions import Suggestion, suggestion_for
from ledger.plugin.commands import Binding, FactionRef, doc, from_file
from ledger.plugin.questions import Layout, Question, Vantage
from ledger.plugin.sheets import SheetCheck
from ledger.plugin.words import counted, figure, say


class ShowTemplate(Question[Template]):
    """Print a blank sheet, with a faction's armies and what they may do."""

    kind = "orders template"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Whose sheet it is.")]

    def answer(self, vantage: Vantage) -> Template:
        blank = template_for(vantage.world, vantage.world.factions.find(self.faction))
        return replace(blank, text=vantage.language.word(blank.text))

    def lay_out(self, blank: Template, out: Layout) -> None:
        for line in blank.text.split("\n"):
            out.line(line)

    def printed_as(self) -> Literal["verbatim"]:
        return "verbatim"


class SuggestOrders(Question[Suggestion]):
    """Print the sheet that a faction would write for itself, with its reasons."""

    kind = "orders suggest"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("Whose sheet it is. With no temper, it is taken as steady.")]

    def answer(self, vantage: Vantage) -> Suggestion:
        world = vantage.world
        suggestion = suggestion_for(world, world.factions.find(self.faction), vantage.seed)
        return replace(suggestion, text=vantage.language.word(suggestion.text))

    def lay_out(self, suggestion: Suggestion, out: Layout) -> None:
        for line in suggestion.text.split("\n"):
            out.line(line)

    def printed_as(self) -> Literal["verbatim"]:
        return "verbatim"


def _order_table(out: Layout, found: SheetCheck) -> None:
    columns: dict[str, list[object]] = {say("Line"): [str(order.line) for order in found.orders]}
    if any(order.written != order.text for order in found.orders):
        columns[say("Written")] = [order.written for order in found.orders]
    columns[say("Order")] = [order.text for order in found.orders]
    columns[say("Cost")] = [order.cost for order in found.orders]
    if found.price:
        columns[say("Price")] = [order.price for order in found.orders]
        columns[say("Left")] = [order.left for order in found.orders]
    out.table(tuple(columns), zip(*columns.values(), strict=True))


class CheckOrders(Question[SheetCheck]):
    """Show how a sheet is understood, its faults and its cost. It is safe to show to its player."""

    kind = "orders check"
    positional = ("sheet",)

    sheet: Annotated[str, from_file("The order sheet.")]
    faction: Annotated[FactionRef | None, doc("Whose a sheet is, if it does not say.")] = None

    def answer(self, vantage: Vantage) -> SheetCheck:
        world = vantage.world
        whose = None if self.faction is None else world.factions.find(self.faction)
        checked = check_sheet(self.sheet, Binding(world, world.last_id), faction=whose)
        return summary_of(world, checked)

    def finds_fault(self, found: SheetCheck) -> bool:
        return not found.ok

    def lay_out(self, found: SheetCheck, out: Layout) -> None:
        if found.orders:
            _order_table(out, found)
        for order in (each for each in found.orders if each.upkeep):
            out.line(say("Line {line}: {remark}", order.line, order.upkeep))
        for remark in found.passed_over:
            out.line(say("Line {line}: {remark}", remark.line, remark.message), "faint")
        for warning in (each for each in found.warnings if each not in found.passed_over):
            out.line(say("Warning: {warning}", warning), "warning")
        for fault in found.faults:
            out.line(say("Fault: {fault}", fault), "alarm")
        if found.unread:
            out.line(
                say(
                    'To send a line that cannot be read, begin it with "special:" for the GM to '
                    "judge, or with # as a remark."
                )
            )
        if found.price:
            coins = found.price, found.left
            out.line(say("Its price is {price:,}, which leaves {left:,} in the treasury.", *coins))
        cost = figure(found.cost), figure(found.budget)
        if found.ok:
            out.line(
                say("The sheet is in order, and costs {cost} of {budget} actions.", *cost), "strong"
            )
        else:
            faults = counted(len(found.faults), "fault", "faults")
            out.line(
                say("The sheet has {faults}, and costs {cost} of {budget} actions.", faults, *cost),
                "strong",
            )
