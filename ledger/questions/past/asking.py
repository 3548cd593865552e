"""The questions of one thing's past: `history` and `why`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated

from pydantic import StrictInt

from ledger.events.battles import CasualtiesTaken
from ledger.events.units import Founded
from ledger.questions import past
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.past.history import CorrectionNote, History, HistoryLine, paydays_as_one
from ledger.questions.past.reasons import reason_for
from ledger.questions.past.steps import Reason, Step
from ledger.rules.fields import Referring, doc
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.values.messages import joined, say
from ledger.values.wording import counted, figure

_STEPS_SHOWN = 60
_INDENT = "    "
_THE = {
    "unit": say("the unit"),
    "faction": say("the faction"),
    "region": say("the region"),
    "army": say("the army"),
    "character": say("the character"),
}
_AUDITED = "unit or region or army or character"
Thing = Annotated[StrictInt | str, Referring(_AUDITED)]
ThingId = Annotated[int | None, doc("The thing with this id, present or gone.")]
Owner = tuple[str, int | None]


def show_corrections(out: Layout, corrections: Iterable[CorrectionNote]) -> None:
    for note in corrections:
        why = say(": {why}", note.why) if note.why else ""
        out.line(
            say(
                "{text} [entry {entry}, by {author}{why}]", note.text, note.entry, note.author, why
            ),
            "warning",
        )


def owners(named: Iterable[Owner]) -> dict[Owner, str]:
    """What to call each unit whose figures are shown: with its id, if two have had the name."""
    distinct = set(named)
    bearers = Counter(name for name, _ in distinct)
    return {
        (name, id): say("{name}, id {id}", name, id) if bearers[name] > 1 else name
        for name, id in distinct
    }


def _changes(line: HistoryLine, kind: str) -> str:
    """An event that makes a thing sets all its fields, and its sentence says what matters."""
    new = isinstance(line.data, Founded) if kind == "unit" else "name" in line.changes
    changes = (
        _change(field, old, now)
        for field, old, now in line.changes_told()
        if not new or (field == "men" and kind == "unit")
        # An army's averages shift a little with every man who comes or goes.
        if kind == "unit" or figure(old) != figure(now)
    )
    return joined(changes, ", ")


def _change(field: str, old: object, new: object) -> str:
    if isinstance(old, list) and isinstance(new, list) and set(old) != set(new):
        gone = [joined(["-", each], "") for each in old if each not in new]
        return joined([field, *gone, *(joined(["+", it], "") for it in new if it not in old)])
    return joined([field, figure(old), "->", figure(new)])


class ShowHistory(CoreQuestion[History]):
    """Show the history of a unit, a region, an army or a character."""

    kind = "history"
    positional = ("thing",)
    one_of = (("thing", "id"),)
    labels = {"own": "Its own events only"}
    for_readers = True

    thing: Annotated[Thing | None, doc("A unit, a region, an army or a character.")] = None
    id: ThingId = None
    own: Annotated[bool, doc("Leave out the units that it came from.")] = False
    all_: Everything = False

    def answer(self, vantage: Lookout) -> History:
        engine, point, thing = vantage.engine, vantage.point, self.given("thing", "id")
        if vantage.viewer.is_gm:
            return past.traces.any_history(engine, point, thing, self.own)
        return past.careers.history_for(vantage.viewer, engine, point, thing, self.own)

    def _rows(self, found: History) -> Iterator[tuple[str, ...]]:
        whose = owners((line.unit, line.unit_id) for line in found.events)
        for line in found.events if self.all_ else paydays_as_one(found.events):
            text = say("{happening} [{why}]", line.text, line.why) if line.why else line.text
            owner = whose[line.unit, line.unit_id]
            yield str(line.entry), line.date, owner, text, _changes(line, found.kind)

    def lay_out(self, answer: History, out: Layout) -> None:
        out.line(say("The history of {name}", answer.name), "strong")
        when = say("Entry"), say("Date")
        table = [(*when, say("Whose"), say("What happened"), say("Changes")), *self._rows(answer)]
        mixed = any(line.inherited for line in answer.events)
        headings, *rows = (row if mixed else row[:2] + row[3:] for row in table)
        out.table(headings, rows)
        show_corrections(out, answer.corrections)
        if any(isinstance(line.data, CasualtiesTaken) for line in answer.events):
            out.line(say("{`battle show NAME --rolls`} opens a battle."), "faint")
        for kind, other in answer.namesakes.items():
            out.line(
                say(
                    "This is {the_thing}. For {the_other}, give {--id} {other}.",
                    *(_THE[answer.kind], _THE[kind], other),
                ),
                "faint",
            )


def _show_steps(out: Layout, steps: list[Step], whose: str | None) -> None:
    """The steps of one event, which may have moved several of a formula's fields."""
    step = steps[0]
    changes = joined(
        (joined([it.field, figure(it.before, None), "->", figure(it.after, None)]) for it in steps),
        ", ",
    )
    of = say(" (of {whose})", whose) if whose else ""
    out.line(
        say("{date}  entry {entry}  {changes}{of}", step.date, step.entry, changes, of), "strong"
    )
    out.line(joined([_INDENT, step.text], ""))
    if step.tell:
        out.line(joined([_INDENT, say("The GM says: {words}", step.tell)], ""))
    for arithmetic in filter(None, (each.arithmetic for each in steps)):
        out.line(joined([_INDENT, arithmetic], ""))
    for roll in step.rolls:
        out.line(say("    Roll: {roll}.", roll))
    reason = say(" {author}: {why}", step.author, step.why) if step.why else ""
    out.line(say("    Rule: {rule}.{reason}", step.rule, reason), "faint")


class ShowWhy(CoreQuestion[Reason]):
    """Trace a value through every event that moved it."""

    kind = "why"
    positional = ("thing", "field")
    one_of = (("thing", "id"),)
    labels = {"field": "Which figure?"}
    for_readers = True

    thing: Annotated[
        Annotated[StrictInt | str, Referring(f"{_AUDITED} or faction or loan or contract")] | None,
        doc("A unit, a region, an army, a character, a faction, a loan or a contract."),
    ] = None
    field: Annotated[
        str,
        doc("Any of its figures. Of money: a faction's treasury, a loan's balance, or arrears."),
    ]
    id: ThingId = None
    all_: Everything = False

    def answer(self, vantage: Lookout) -> Reason:
        thing, limit = (
            self.given("thing", "id"),
            _STEPS_SHOWN if vantage.brief and not self.all_ else None,
        )
        return reason_for(vantage.engine, vantage.point, thing, self.field, limit, vantage.viewer)

    def lay_out(self, answer: Reason, out: Layout) -> None:
        steps = sorted(answer.inherited + answer.steps, key=lambda step: step.entry or 0)
        shown = steps if self.all_ else steps[-_STEPS_SHOWN:]
        if earlier := answer.omitted + len(steps) - len(shown):
            out.line(
                say(
                    "... after {steps}: add {--all}.",
                    counted(earlier, "earlier step", "earlier steps"),
                ),
                "faint",
            )
        whose = owners((step.of, step.of_id) for step in steps) if answer.inherited else {}
        for (owner, *_), of_one_event in groupby(
            shown, lambda step: ((step.of, step.of_id), step.entry, step.date, step.text)
        ):
            _show_steps(out, list(of_one_event), whose.get(owner))
        show_corrections(out, answer.corrections)
        formula = say(": {formula}", answer.formula) if answer.formula else ""
        value = figure(answer.value, None)
        name = (
            say("{the_thing} {name}", _THE[answer.kind], answer.name)
            if answer.namesakes
            else answer.name
        )
        out.line(
            say("So for {name}, {field} = {value}{formula}.", name, answer.field, value, formula),
            "strong",
        )
        typed = f"{answer.field}"
        for kind, other in answer.namesakes.items():
            out.line(
                say(
                    "For {the_thing} of that name: why {--id} {other} {field}",
                    *(_THE[kind], other, typed),
                )
            )
