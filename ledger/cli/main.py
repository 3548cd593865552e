"""The entry point: one command line in, one reply or one clear error out."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TextIO

import typer

from ledger.campaign.writes import last_commit
from ledger.cli import completion
from ledger.cli.app import app
from ledger.cli.invocation import Invocation, Reply, show
from ledger.cli.screen import ProgressBar, Screen
from ledger.values.documents import as_json
from ledger.values.errors import LedgerError, Unconfirmed
from ledger.values.messages import command_line, joined, say, template
from ledger.values.model import refusing
from ledger.values.names import printable, without_passwords
from ledger.values.paths import PathTaken

_FAILED, _WRITTEN, _INTERRUPTED = 1, 3, 130


@cache
def root_command() -> Any:
    return typer.main.get_command(app)


def _reconfigure(stream: TextIO, encoding: str | None = None) -> None:
    """What the encoding lacks is spelt out, and never an error."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _print_json(document: object) -> None:
    ascii_only = "utf" not in (sys.stdout.encoding or "").lower()
    print(as_json(document, readable=sys.stdout.isatty(), ascii_only=ascii_only))


def _reply(reply: Reply, call: Invocation) -> int:
    if call.json:
        _print_json(reply.document)
    else:
        if reply.for_programs and not sys.stdout.isatty():
            # A file or a pipe would get the Windows code page, and lose what is not in it.
            _reconfigure(sys.stdout, "utf-8")
        show(reply, Screen(sys.stdout, call.language, wraps=not reply.for_programs))
    sys.stdout.flush()
    for warning in reply.warnings:
        Screen(sys.stderr, call.language).line(say("Warning: {warning}", warning), "warning")
    return reply.exit_code


def _report_failure(error: LedgerError, call: Invocation, code: int = _FAILED) -> int:
    """The exit code is true about the write even when neither stream takes the message."""
    message = without_passwords(str(error))
    if isinstance(error, PathTaken) and error.path == Path(call.location):
        message = joined([message, say("{--campaign PATH}, before the command, names it.")])
    document: dict[str, object] = {}
    if (commit := last_commit()) and commit is not call.earlier_commit:
        code, document = _WRITTEN, {"entry": commit.entry, "written": commit.certain or None}
        if not isinstance(error, Unconfirmed):
            but = (
                template("But entry {entry} was written: see {command}.")
                if commit.certain
                else template("But entry {entry} may have been written: see {command}.")
            )
            message = joined(
                [message, say(but, commit.entry, command_line(f"entry {commit.entry}"))]
            )
    elif call.written_file:
        code, message = (
            _WRITTEN,
            say("{message} But {written_file} was written.", message, call.written_file),
        )
    with _forgiving(sys.stderr):
        errors = Screen(sys.stderr, call.language)
        for line in error.details():
            errors.line(line)
        errors.line(say("Error: {message}", message), "alarm")
    with _forgiving(sys.stdout):
        if call.json:
            _print_json({"ok": False, "error": message, "details": error.details(), **document})
    return _WRITTEN if isinstance(error, Unconfirmed) else code


@contextmanager
def _forgiving(stream: TextIO) -> Iterator[None]:
    try:
        yield
        stream.flush()
    except (OSError, ValueError):
        # Python would try again on the way out, and then change the exit code.
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _wrong_usage(error: Any) -> int:
    text = io.StringIO()
    error.show(text)
    if (flag := getattr(error, "option_name", None)) in ("--campaign", "--timeline"):
        text.write(say("It comes before the command: warledger {flag} NAME COMMAND.", flag))
    with _forgiving(sys.stderr):
        for line in without_passwords(text.getvalue()).rstrip().split("\n"):
            print(printable(line), file=sys.stderr)
    return 2


def _answer(arguments: Sequence[str], call: Invocation) -> Reply:
    root = call.root
    with call.resources, closing(call.progress), refusing():
        context = call.resources.enter_context(
            root.make_context("warledger", [*arguments], obj=call)
        )
        reply: Reply = root.invoke(context)
        return reply


def _reader_has_gone(error: OSError) -> bool:
    """As `head` does. Windows reports a closed pipe as an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command line, and return its exit code."""
    call = Invocation(
        ExitStack(), ProgressBar(), root_command(), os.environ.get("WARLEDGER_CAMPAIGN") or None
    )
    call.earlier_commit = last_commit()
    try:
        return _reply(_answer(arguments, call), call)
    except LedgerError as error:
        return _report_failure(error, call)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        return _wrong_usage(error)
    except KeyboardInterrupt:
        stopped = LedgerError(
            say("Interrupted."), say("No command is ever half written: see {`log`}.")
        )
        return _report_failure(stopped, call, _INTERRUPTED)
    except OSError as error:
        if _reader_has_gone(error):
            with _forgiving(sys.stdout):
                raise
            return 0
        return _report_failure(
            LedgerError(
                say("{filename}: {strerror}.", error.filename or say("Output"), error.strerror)
            ),
            call,
        )
    except Exception as error:
        if os.environ.get("WARLEDGER_DEBUG"):
            if last_commit() is call.earlier_commit and not call.written_file:
                raise
            traceback.print_exc()
        fault = say(
            "Warledger met a fault of its own ({name}: {error}).", type(error).__name__, error
        )
        return _report_failure(
            LedgerError(say("{fault} Set WARLEDGER_DEBUG=1 to see where.", fault)), call
        )


def main() -> None:
    # With `>&-` there is no stream at all.
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        _reconfigure(stream)
    if instruction := os.environ.get(completion.VARIABLE):
        sys.exit(completion.complete(root_command(), instruction))
    sys.exit(run(sys.argv[1:]))
