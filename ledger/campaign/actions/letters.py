"""The GM's side of the letters: `letter send`, `letter list` and `letter read`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import StrictInt

from ledger.campaign.actions.action import Action
from ledger.engine import letters
from ledger.engine.engine import Engine
from ledger.engine.letters import LetterText
from ledger.engine.mailboxes import Letter, Mailboxes
from ledger.engine.reading import Point
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import EntryWriter, Written
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.rules.references import FactionRef
from ledger.values.errors import NotFound
from ledger.values.messages import joined, plural, say
from ledger.values.names import Name


class SendLetter(Action):
    """Write a letter. It arrives at once, and no undo takes it back."""

    kind = "letter send"
    positional = ("to", "text")

    to: Annotated[StrictInt | Name, doc("A faction, or all.")]
    text: Annotated[LetterText, doc("The letter.")]
    from_: Annotated[
        FactionRef | None, doc("A faction that has no player. By default, the GM.")
    ] = None

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        def send(writer: EntryWriter) -> Written:
            return letters.send_as_the_gm(engine, writer, self.from_, self.to, self.text)

        return engine.write((self.kind, self), send, **how)

    def sentence(self, receipt: Receipt) -> str:
        return say("The letter is sent.")


class ReadLetters(Action):
    """Mark letters as read. One that you reply to is so already."""

    kind = "letter read"
    positional = ("numbers",)

    numbers: Annotated[Sequence[int], doc("Their numbers. By default, all.", "NUMBER")] = ()
    close: Annotated[bool, doc("They need no answer either.")] = False

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        def mark(writer: EntryWriter) -> Written:
            every = Mailboxes(engine, Point.after(writer.head())).of_the_gm()
            for number in sorted({*self.numbers} - {each.number for each in every}):
                raise NotFound(
                    say("There is no letter {number}.", number), say("{`letter list`} shows them.")
                )
            waiting = (it.number for it in every if it.unread or (self.close and it.unanswered))
            numbers = [each for each in waiting if each in self.numbers or not self.numbers]
            return letters.mark(writer, None, numbers, closed=self.close)

        return engine.write((self.kind, self), mark, **how)

    def sentence(self, receipt: Receipt) -> str:
        count = len(receipt.remarks["letters"])
        return plural(count, "One letter is marked.", "{count:,} letters are marked.", count)


class ListLetters(CoreQuestion[list[Letter]]):
    """Show the letters, oldest first."""

    kind = "letter list"
    dated = False
    listed_as = "letters"

    faction: Annotated[FactionRef | None, doc("Only those that it has, as its player sees.")] = None
    unread: Annotated[bool, doc("Only those that are unread.")] = False
    unanswered: Annotated[bool, doc("Only those that wait for your answer.")] = False

    def answer(self, vantage: Lookout) -> list[Letter]:
        every = letters.letters_at(vantage.engine, vantage.point, self.faction)
        if not (self.unread or self.unanswered):
            return every
        return [
            it for it in every if (self.unread and it.unread) or (self.unanswered and it.unanswered)
        ]

    def lay_out(self, answer: list[Letter], out: Layout) -> None:
        for letter in answer:
            title = say("{number}. {heading}, {date}.", letter.number, letter.heading, letter.date)
            unread = say("Unread.") if letter.unread else ""
            waits = say("Unanswered.") if letter.unanswered else ""
            out.line(joined([title, unread, waits]), "strong")
            for line in letter.text.split("\n"):
                out.paragraph(line)
            out.line()
        if not answer:
            out.line(say("There are no such letters."))
