"""The questions of the house book: its text, its rules, and a trial of another."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from ledger import questions
from ledger.events.house import BookImported
from ledger.questions.house.contents import BookRule, rules_in, show_rules
from ledger.questions.lookout import CoreQuestion, ForPublic, Lookout
from ledger.rules import house
from ledger.rules.fields import doc, from_file
from ledger.rules.layout import Layout
from ledger.values.errors import NotFound
from ledger.values.messages import listed, say
from ledger.values.wording import counted


@dataclass(frozen=True, kw_only=True)
class BookText:
    book: str
    # The entry that put it in force, and its day. An example has neither.
    entry: int | None = None
    date: str | None = None


class ExportBook(CoreQuestion[BookText]):
    """Print the house book in force, as it was typed."""

    kind = "rule export"

    example: Annotated[
        str | None, doc("In its place, a book to start from, such as company.", "NAME")
    ] = None

    def answer(self, vantage: Lookout) -> BookText:
        if self.example is not None:
            return BookText(book=house.drafting.example(self.example))
        if not (book := vantage.world.book):
            raise NotFound(
                say("No house book is in force on {date}.", vantage.world.date),
                say("{--example} company gives one to start from."),
            )
        reader = vantage.engine.reader
        *_, (_, entry, event) = reader.of_types(vantage.point, [BookImported])
        return BookText(book=book.text, entry=entry, date=reader.date_of(event.day))

    def printed_as(self) -> Literal["verbatim"]:
        return "verbatim"

    def lay_out(self, answer: BookText, out: Layout) -> None:
        out.file(answer.book)


class ShowBook(CoreQuestion[list[BookRule]]):
    """Show the rules of the house book. A player sees only those that are for everyone."""

    kind = "rule show"
    for_readers = True
    listed_as = "rules"

    public: ForPublic = False

    def answer(self, vantage: Lookout) -> list[BookRule]:
        book, secrets = vantage.world.book, vantage.viewer.is_gm and not self.public
        return rules_in(book.text, secrets=secrets) if book else []

    def lay_out(self, answer: list[BookRule], out: Layout) -> None:
        show_rules(out, answer)
        if not answer:
            out.line(say("There is no rule to show."))


class CheckBook(CoreQuestion["questions.house.checking.BookCheck"]):
    """Find a house book's faults, or show what its rules would do. Nothing is written."""

    kind = "rule check"
    positional = ("book",)

    book: Annotated[str, from_file("The house book, as TOML.")]
    months: Annotated[int, Field(ge=1), doc("How far ahead.")] = 12

    def answer(self, vantage: Lookout) -> "questions.house.checking.BookCheck":
        return questions.house.checking.checked(vantage, self.book, self.months)

    def finds_fault(self, answer: "questions.house.checking.BookCheck") -> bool:
        return not answer.ok

    def lay_out(self, answer: "questions.house.checking.BookCheck", out: Layout) -> None:
        for fault in answer.faults:
            out.line(say("Line {line}: {fault}", fault.line, fault.text))
        if answer.faults:
            faults = counted(len(answer.faults), "fault", "faults")
            out.line(say("The book has {faults}.", faults), "alarm")
            return
        out.line(say("The book has no fault."), "strong")
        if answer.dropped:
            out.line(say("The values of {fields} would end.", listed(answer.dropped)), "warning")
        if answer.until:
            out.line(
                say("From {date} to {until}, if nothing else is done:", answer.date, answer.until)
            )
        questions.house.expectations.show_expected(out, answer.effects, answer.assumed_dice)
        for rule in answer.rules:
            if remark := answer.idle(rule):
                out.line(say("{rule}: {remark}", rule.name, remark))
