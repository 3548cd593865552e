"""The turn: whose orders are in, how it would go, and how it went."""

from typing import Annotated

from ledger.games.last_war.events.orders import TurnBegan, TurnEnded
from ledger.games.last_war.views.order_sheets import GivenSheet, TurnStatus, turn_status_of
from ledger.games.last_war.views.turns import TurnStory, preview, resolved_year, story_of
from ledger.plugin.commands import doc
from ledger.plugin.questions import Layout, Question, Vantage
from ledger.plugin.values import Whole
from ledger.plugin.words import (
    counted,
    flag,
    joined,
    listed,
    say,
)

Rolls = Annotated[bool, doc("Show every round and every roll too.")]


def _show_orders(sheet: GivenSheet, out: Layout) -> None:
    specials = {each.number: each for each in sheet.specials}
    for nth, order in enumerate(sheet.orders, 1):
        special = specials.get(nth)
        out.line(f"{'*' if special else ' '} {nth}. {order}", "warning" if special else "plain")
        if special and special.answer:
            out.line(say("     Your answer: {answer}", special.answer))
            for command in special.commands:
                out.line(say("     It does: {command}", command))
    for remark in sheet.remarks:
        out.line(say("* Remark: {remark}", remark), "warning")


def _show_what_waits(status: TurnStatus, out: Layout) -> None:
    for it in status.lapsed:
        lapsed = say(
            'Lapsed: your answer "{answer}" to "{order}" of {faction}.',
            *(it.answer, it.order, it.faction),
        )
        out.line(lapsed, "warning")
    for each in status.unanswered:
        waits = say(
            'Unanswered: order {number} of {faction} for {turn}, "{order}".',
            *(each.number, each.faction, each.turn, each.text),
        )
        out.line(waits, "alarm")
    if status.missed:
        counts = (say("{faction} {turns:,}", *each) for each in status.missed.items())
        out.line(say("Turns missed so far: {counts}.", listed(counts)))


class ShowTurnStatus(Question[TurnStatus]):
    """Say whose orders are in, who is missing, and when they are due."""

    kind = "turn status"
    minds_schedules = True

    orders: Annotated[bool, doc("Show the orders too, and the remarks.")] = False
    written: Annotated[bool, doc("Show each sheet as it was written.")] = False

    def answer(self, vantage: Vantage) -> TurnStatus:
        return turn_status_of(vantage.world, vantage.deadline())

    def lay_out(self, status: TurnStatus, out: Layout) -> None:
        out.line(say("The turn of {turn}, on {date}", status.turn, status.date), "strong")
        for sheet in status.sheets:
            orders = counted(len(sheet.orders), "order", "orders")
            said = [say("{faction} has given {orders}.", sheet.faction, orders)]
            if sheet.in_default:
                said = [say("No sheet came from {faction}, so it holds.", sheet.faction)]
            if sheet.remarks:
                remarks = counted(len(sheet.remarks), "remark", "remarks")
                said.append(say("It has {remarks} for you.", remarks))
            if sheet.notes:
                notes = counted(len(sheet.notes), "note", "notes")
                said.append(say("It has {notes} to rule on.", notes))
            out.line(joined(said))
            if self.orders:
                _show_orders(sheet, out)
            if self.written and sheet.written:
                out.file(sheet.written)
            for held in sheet.held:
                line = held.line, held.text, held.message
                out.line(say('  Not taken: line {line}, "{text}". {fault}', *line), "warning")
        _show_what_waits(status, out)
        if status.missing:
            out.line(say("Missing: {factions}.", listed(status.missing)), "alarm")
        else:
            out.line(say("Nobody is missing."))
        if status.tempers:
            out.line(
                say("With no sheet, these write their own: {factions}.", listed(status.tempers))
            )
        if status.deadline:
            out.line(str(status.deadline))


def _tell(story: TurnStory, out: Layout, rolls: bool) -> None:
    if story.preview:
        out.line(say("The turn of {turn}, as it would go", story.turn), "strong")
    else:
        out.line(say("The turn of {turn}", story.turn), "strong")
    out.events(story.events, details=rolls)
    if not story.events:
        out.line(say("Nothing happens in it."))
    elif story.rolls and not rolls:
        count = counted(len(story.rolls), "roll", "rolls")
        out.line(say("It has {rolls}: add {flag}.", count, flag("rolls")), "faint")


class PreviewTurn(Question[TurnStory]):
    """Show how this year's turn would go, with its real dice. It writes nothing."""

    kind = "turn preview"

    rolls: Rolls = False

    def answer(self, vantage: Vantage) -> TurnStory:
        return preview(vantage.world, vantage.seed)

    def lay_out(self, story: TurnStory, out: Layout) -> None:
        _tell(story, out, self.rolls)


class ShowTurn(Question[TurnStory]):
    """Show the results of a turn, by default the last."""

    kind = "turn show"
    positional = ("year",)

    year: Annotated[Whole | None, doc("The turn's year.", "YEAR")] = None
    rolls: Rolls = False

    def answer(self, vantage: Vantage) -> TurnStory:
        year = resolved_year(vantage.world, vantage.first_day, self.year)
        bounds = [
            position
            for position, event in vantage.events(TurnBegan, TurnEnded)
            if isinstance(event, TurnBegan | TurnEnded) and event.turn == year
        ]
        steps = vantage.told(range(bounds[0] + 1, bounds[1])) if bounds else ()
        return story_of(year, steps, preview=False)

    def lay_out(self, story: TurnStory, out: Layout) -> None:
        _tell(story, out, self.rolls)
