"""`run`: a file of commands as one transaction."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from ledger import files
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import WritingAlone
from ledger.cli.options import argument, flag
from ledger.cli.receipts import closing_line, receipt_document
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_briefly
from ledger.engine.receipts import Receipt
from ledger.files.scripts import ScriptLine, script_lines, words_of
from ledger.rules.command import Command
from ledger.values.errors import LedgerError, Refused
from ledger.values.model import refusing
from ledger.values.progress import reported
from ledger.values.wording import counted

scripts = typer.Typer()


class LineFailed(Refused):
    def __init__(self, source: str, line: ScriptLine, cause: LedgerError) -> None:
        super().__init__(f"Line {line.number} of {source}: {cause} Nothing was written.")
        self._cause = cause

    def details(self) -> list[str]:
        return self._cause.details()


@dataclass(frozen=True)
class Played:
    line: ScriptLine
    reply: Reply | None


def _invoke(context: typer.Context, words: list[str], call: Invocation) -> object:
    root = context.find_root().command
    if words[:1] == ["warledger"]:
        raise Refused("Leave out the word `warledger`.")
    try:
        with (
            refusing(),
            root.make_context("warledger", words, obj=call, help_option_names=[]) as line,
        ):
            return root.invoke(line)
    except typer.TyperException as error:
        raise Refused(usage_fault(error)) from error


def usage_fault(error: typer.TyperException) -> str:
    message = getattr(error, "format_message", error.__str__)()
    return "A command is missing or unfinished." if "\n" in message else message.rstrip(".") + "."


def parse_game_command(context: typer.Context, text: str) -> Command:
    call = replace(Invocation.of(context), only_parse=True, script_folder=Path())
    command = _invoke(context, words_of(text), call)
    assert isinstance(command, Command)
    return command


def play_script(
    context: typer.Context, text: str, source: str, folder: Path
) -> tuple[Receipt, list[Played]]:
    call = Invocation.of(context)
    campaign, lines, played = call.campaign, script_lines(text, source), []

    def play_line(line: ScriptLine) -> Reply:
        with ExitStack() as resources:
            inner = replace(call, resources=resources, script_folder=folder)
            try:
                reply = _invoke(context, line.words, inner)
                assert isinstance(reply, Reply)
                if reply.exit_code:
                    raise Refused(f"`{line.text}` found a fault.")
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


@scripts.command(cls=WritingAlone)
def run(
    context: typer.Context,
    file: Annotated[Path, argument("FILE")],
    quiet: Annotated[bool, flag("--quiet", "Show only what is alarming.")] = False,
) -> Reply:
    """Play a file of commands, as one transaction and one undo."""
    receipt, played = play_script(context, files.text.read_text(file), file.name, file.parent)
    replies = [(each.line, each.reply) for each in played if each.reply]

    def show(screen: Screen) -> None:
        if quiet:
            tell_briefly(screen, [happening for happening in receipt.events if happening.alarming])
        for line, reply in () if quiet else replies:
            screen.line(f"> {line.text}", "strong")
            reply.show(screen)
        screen.line(f"Ran {counted(len(replies), 'command')}. {closing_line(receipt)}")

    lines = [{"line": line.number, "answer": reply.document} for line, reply in replies]
    warnings = [warning for _, reply in replies for warning in reply.warnings]
    return Reply(receipt_document(receipt) | {"lines": lines}, show, warnings=warnings)
