"""The questions of the log: `log`, `entry`, `replay` and `timeline list`."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ledger.questions.event_lines import tell_by_day, tell_line
from ledger.questions.log.journal import (
    EntryDetail,
    EntrySheet,
    Filter,
    Journal,
    entry_detail,
    journal_of,
)
from ledger.questions.log.replaying import Replayed, replay
from ledger.questions.log.timelines import Timelines, timelines_of
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.routine import summed_up
from ledger.questions.things import UnitId
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.question import Everything
from ledger.rules.references import (
    FactionRef,
    UnitRef,
)
from ledger.values.documents import as_dict
from ledger.values.errors import Refused
from ledger.values.messages import in_context, say
from ledger.values.wording import counted
from projections.narration import Happening

_ENTRIES_SHOWN = 100


def _head_line(out: Layout, entry: EntrySheet) -> None:
    was = say(" (was {was_entry})", entry.was_entry) if entry.was_entry else ""
    why = say(": {why}", entry.why) if entry.why else ""
    text = f"{entry.entry}{was}  {entry.command}  [{entry.author}{why}]"
    out.line(text, "strong" if entry.on_a_line else "faint")


class ShowLog(CoreQuestion[Journal]):
    """Show who asked for what, and what followed."""

    kind = "log"
    usual = ("unit", "faction", "since", "until")
    labels = {"since": "From which day?", "until": "Up to which day?"}

    unit: Annotated[UnitRef | None, doc("Only this unit's events.")] = None
    id: UnitId = None
    faction: Annotated[FactionRef | None, doc("Only this faction's.")] = None
    type_: Annotated[Sequence[str], doc("An event type, or part of one: wages, siege.")] = ()
    since: Annotated[str | None, doc("From this day on.", "DATE")] = None
    until: Annotated[str | None, doc("Up to this day.", "DATE")] = None
    limit: Annotated[int | None, Field(ge=1), doc("Only the last so many entries.")] = None
    all_: Everything = False

    def answer(self, vantage: Lookout) -> Journal:
        if self.unit is not None and self.id is not None:
            raise Refused(say("Give {--unit} or {--id}, but not both."))
        unit, days = (
            self.id if self.unit is None else self.unit,
            {"since": self.since, "until": self.until},
        )
        only = Filter(unit=unit, faction=self.faction, types=tuple(self.type_), **days)
        limit = self.limit or (_ENTRIES_SHOWN if vantage.brief and not self.all_ else None)
        return journal_of(
            vantage.engine, vantage.point, only, limit, with_records=vantage.at is None
        )

    def lay_out(self, answer: Journal, out: Layout) -> None:
        events: defaultdict[int | None, list[Happening]] = defaultdict(list)
        for happening in answer.events:
            events[happening.entry].append(happening)
        if answer.omitted:
            out.line(
                say("... after {omitted:,} earlier entries: add {--all}.", answer.omitted), "faint"
            )
        for entry in answer.entries:
            _head_line(out, entry)
            if self.all_ or self.type_:
                for happening in events[entry.entry]:
                    tell_line(out, happening, happening.text, "    ")
            else:
                for happening, text in summed_up(events[entry.entry]):
                    tell_line(out, happening, text, "    ")
        if not answer.entries:
            out.line(say("No event matches."))


class ShowEntry(CoreQuestion[tuple[EntryDetail, str]]):
    """Show one entry, and what has become of it."""

    kind = "entry"
    positional = ("entry",)
    dated = False

    entry: Annotated[int, doc("Its number.")]

    def answer(self, vantage: Lookout) -> tuple[EntryDetail, str]:
        return entry_detail(vantage.engine, self.entry), vantage.engine.timeline

    def document(self, answer: tuple[EntryDetail, str]) -> EntryDetail:
        return answer[0]

    def lay_out(self, answer: tuple[EntryDetail, str], out: Layout) -> None:
        detail, timeline = answer
        _head_line(out, detail)
        out.line(
            say(
                "Written {recorded_at} on {timeline}, by release {release}.",
                *(detail.recorded_at, detail.timeline, detail.release),
            )
        )
        tell_by_day(out, detail.events, "    ")
        if detail.now_entry is None:
            out.line(
                say("It is not on the timeline {timeline}. See {`timeline list`}.", timeline),
                "warning",
            )
        elif detail.now_entry != self.entry:
            out.line(
                say(
                    "On {timeline}, entry {now_entry} has taken its place.",
                    *(timeline, detail.now_entry),
                ),
                "warning",
            )


Replay = tuple[Replayed, list[Happening]]


class ShowReplay(CoreQuestion[Replay]):
    """Tell the story, folded from the first event with no cache."""

    kind = "replay"

    from_: Annotated[str | None, doc("Tell what follows this.", "POINT")] = None
    to: Annotated[str | None, doc("Stop here.", "POINT")] = None
    quiet: Annotated[bool, doc("Do not tell the story.")] = False

    def answer(self, vantage: Lookout) -> Replay:
        story: list[Happening] = []
        listener = None if self.quiet else story.append
        return replay(vantage.engine, self.from_, self.to or vantage.at, listener), story

    def document(self, answer: Replay) -> object:
        return as_dict(answer[0]) | {"events": answer[1]}

    def lay_out(self, answer: Replay, out: Layout) -> None:
        replayed, story = answer
        tell_by_day(out, story)
        out.line(
            say(
                "Replayed {events}, up to {date}.",
                counted(replayed.replayed, "event", "events"),
                replayed.date,
            ),
            "faint",
        )


def _show_tree(out: Layout, found: Timelines) -> None:
    waiting = [(sheet, 0) for sheet in found.timelines if sheet.parent is None]
    while waiting:
        sheet, depth = waiting.pop()
        branch = "    " * (depth - 1) + "`-- " if depth else ""
        origin = say(", forked at entry {forked_at}", sheet.forked_at) if sheet.parent else ""
        origin += ", archived" * sheet.archived
        out.line(
            say(
                "{current} {branch}{sheet}: {date}, entry {head}{origin}",
                *("*" if sheet.current else " ", branch, sheet.name, sheet.date, sheet.head),
                origin,
            ),
            "strong" if sheet.current else "plain",
        )
        children = [each for each in found.timelines if each.parent == sheet.name]
        waiting += [(child, depth + 1) for child in reversed(children)]


class ListTimelines(CoreQuestion[Timelines]):
    """Show the timelines as a tree, the lines left behind, and the tags."""

    kind = "timeline list"
    dated = False

    all_: Annotated[bool, doc("Show archived timelines too.")] = False

    def answer(self, vantage: Lookout) -> Timelines:
        return timelines_of(vantage.engine, self.all_)

    def lay_out(self, answer: Timelines, out: Layout) -> None:
        _show_tree(out, answer)
        if answer.left_behind:
            out.line()
            out.line(say("Left behind. {`rewind ENTRY`} returns to one."), "strong")
            out.table(
                (
                    say("Entry"),
                    say("Date"),
                    say("Last command"),
                    say("Timeline"),
                    say("Parted after"),
                    say("Left by"),
                ),
                (
                    (
                        str(x.head),
                        x.date,
                        x.last_command,
                        x.timeline,
                        str(x.parted_after),
                        x.left_by,
                    )
                    for x in answer.left_behind
                ),
            )
        if answer.tags:
            out.line()
            out.table(
                (in_context("column of names", "Tag"), say("Date"), say("Entry"), say("Timeline")),
                ((each.name, each.date, str(each.entry), each.timeline) for each in answer.tags),
            )
