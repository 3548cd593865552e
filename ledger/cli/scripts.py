"""`run`: a file of commands as one transaction."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from ledger import files
from ledger.campaign.receipts import closing_line, receipt_document
from ledger.cli.invocation import WRITING, Invocation, Reply, Tool
from ledger.cli.invocation import show as show_reply
from ledger.engine.receipts import Receipt
from ledger.files.scripts import ScriptLine, script_lines
from ledger.questions.event_lines import tell_briefly
from ledger.rules.fields import doc
from ledger.rules.layout import Layout
from ledger.values.errors import LedgerError, Refused
from ledger.values.messages import command_line, say
from ledger.values.progress import reported
from ledger.values.wording import counted


class LineFailed(Refused):
    def __init__(self, source: str, line: ScriptLine, cause: LedgerError) -> None:
        super().__init__(
            say(
                "Line {number} of {source}: {cause} Nothing was written.",
                *(line.number, source, cause),
            )
        )
        self._cause = cause

    def details(self) -> list[str]:
        return self._cause.details()


@dataclass(frozen=True)
class Played:
    line: ScriptLine
    reply: Reply | None


def play_script(
    call: Invocation, text: str, source: str, folder: Path
) -> tuple[Receipt, list[Played]]:
    campaign, lines, played = call.campaign, script_lines(text, source), []

    def play_line(line: ScriptLine) -> Reply:
        with ExitStack() as resources:
            inner = replace(call, resources=resources, script_folder=folder)
            try:
                reply = inner.invoke(line.words)
                assert isinstance(reply, Reply)
                if reply.exit_code:
                    raise Refused(say("{command} found a fault.", command_line(line.text)))
            except LedgerError as cause:
                raise LineFailed(source, line, cause) from cause
            finally:
                call.written_file = inner.written_file
        return reply

    def work() -> None:
        for line in reported(lines, "Running", len(lines), call.progress):
            played.append(Played(line, play_line(line) if line.words else None))

    script = repr([line.words for line in lines if line.words])
    return campaign.batch(source, work, script=script, **call.how), played


class Run(Tool):
    """Play a file of commands, as one transaction and one undo."""

    kind = "run"
    positional = ("file",)
    shared = WRITING

    file: Annotated[Path, doc("The file.")]
    quiet: Annotated[bool, doc("Show only what is alarming.")] = False

    def run(self, call: Invocation) -> Reply:
        receipt, played = play_script(
            call, files.text.read_text(self.file), self.file.name, self.file.parent
        )
        replies = [(each.line, each.reply) for each in played if each.reply]

        def show(out: Layout) -> None:
            if self.quiet:
                tell_briefly(out, [happening for happening in receipt.events if happening.alarming])
            for line, reply in () if self.quiet else replies:
                out.line(f"> {line.text}", "strong")
                show_reply(reply, out)
            out.line(
                say(
                    "Ran {commands}. {closing_line}",
                    counted(len(replies), "command", "commands"),
                    closing_line(receipt),
                )
            )

        lines = [{"line": line.number, "answer": reply.document} for line, reply in replies]
        warnings = [warning for _, reply in replies for warning in reply.warnings]
        return Reply(receipt_document(receipt) | {"lines": lines}, show, warnings=warnings)
