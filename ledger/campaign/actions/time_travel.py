"""Moving through time: undo, redo, rewind, tags and timelines."""

from functools import partial
from typing import Annotated, ClassVar

from pydantic import StrictInt

from ledger import corrections
from ledger.campaign import Campaign
from ledger.campaign.actions.action import Action
from ledger.campaign.kept_sheets import Act, minding_sheets, sparing_sheets
from ledger.campaign.receipts import said
from ledger.campaign.replies import Reply
from ledger.engine import heads
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.engine.writer import EntryWriter, Written
from ledger.rules.fields import doc
from ledger.values.errors import Refused, blaming
from ledger.values.messages import clause, say, template

Point = StrictInt | str
At = Annotated[Point | None, doc("An entry, date or tag. By default, the head.", "POINT")]
Timeline = Annotated[str, doc("The timeline's name.")]


def _moving_the_head(engine: Engine, request: object, act: Act, how: How) -> Receipt:
    """The GM asks for just this, so it is not refused. It says what it unsays."""

    def owning_up(writer: EntryWriter) -> Written:
        before, written = writer.head(), act(writer)
        unsaid = corrections.published.unsaid(engine, before, writer.head())
        return corrections.published.owned_up(written, unsaid)

    return engine.write(request, minding_sheets(engine, owning_up), **how)


class _Step(Action):
    nothing: ClassVar[str]
    done: ClassVar[str]

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        def step(writer: EntryWriter) -> Written:
            find = heads.next_undo if isinstance(self, Undo) else heads.next_redo
            if not (move := find(engine.log, writer.standing())):
                raise Refused(say(self.nothing, writer.timeline))
            return sparing_sheets(engine, writer, move)

        return _moving_the_head(engine, self.kind, step, how)

    def reply(self, receipt: Receipt, of: Campaign) -> Reply:
        step = of.entry_sheet(receipt.remarks["step"])
        return said(receipt, say(self.done, step.entry, step.author, clause(step.command)))


class Undo(_Step):
    """Take back your last command, run, rewind, correction or merge. Players' sheets stay."""

    kind = "undo"
    nothing = template("There is nothing to undo on {timeline}.")
    done = template("Undone: entry {entry} by {author}, {command}.")


class Redo(_Step):
    """Bring back what was last undone."""

    kind = "redo"
    nothing = template("There is nothing to redo on {timeline}.")
    done = template("Redone: entry {entry} by {author}, {command}.")


class Rewind(Action):
    """Go back to an entry, a date or a tag. Nothing is erased."""

    kind = "rewind"
    positional = ("point",)

    point: Annotated[Point, doc("Where to go.")]

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        to = self.point
        return _moving_the_head(
            engine, ("rewind", to), lambda writer: heads.rewind(writer, to), how
        )

    def sentence(self, receipt: Receipt) -> str:
        date, entry = receipt.remarks.get("left_date"), receipt.remarks.get("left")
        return say("Rewound from {date} (entry {entry}) to {now}.", date, entry, receipt.date)


class Tag(Action):
    """Name a point, to find it again."""

    kind = "tag"
    positional = ("name",)

    name: Annotated[str, doc("The tag.")]
    at: At = None

    @blaming("name")
    def carry_out(self, engine: Engine, how: How) -> Receipt:
        name, at = self.name, self.at
        return engine.write(("tag", name, at), lambda writer: heads.tag(writer, name, at), **how)

    def sentence(self, receipt: Receipt) -> str:
        return say("Tagged {tagged} as {tag}.", receipt.remarks["tagged"], receipt.remarks["tag"])


class Fork(Action):
    """Start a timeline from any point. You stay where you are."""

    kind = "timeline fork"
    positional = ("name",)
    changes_timeline = True

    name: Timeline
    at: At = None

    @blaming("name")
    def carry_out(self, engine: Engine, how: How) -> Receipt:
        name, at = self.name, self.at
        return engine.write(("fork", name, at), lambda writer: heads.fork(writer, name, at), **how)

    def sentence(self, receipt: Receipt) -> str:
        return say(
            "Forked {timeline} at entry {head}. "
            "Play on it with {--timeline}, or after {`timeline switch`}.",
            *(receipt.timeline, receipt.remarks["head"]),
        )


class Switch(Action):
    """Make a timeline the one that commands use."""

    kind = "timeline switch"
    positional = ("name",)
    changes_timeline = True

    name: Timeline

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        receipt = engine.write(("switch", self.name), partial(heads.switch, name=self.name), **how)
        if not (receipt.dry_run or receipt.repeated):
            engine.chosen_timeline = None
        return receipt

    def sentence(self, receipt: Receipt) -> str:
        return say("Switched to {timeline}.", receipt.timeline)


class Archive(Action):
    """Hide a finished timeline. `timeline switch` brings it back."""

    kind = "timeline archive"
    positional = ("name",)

    name: Timeline

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        return engine.write(("archive", self.name), partial(heads.archive, name=self.name), **how)

    def sentence(self, receipt: Receipt) -> str:
        return say(
            "Archived {archived}. {`timeline list --all`} shows it.", receipt.remarks["archived"]
        )
