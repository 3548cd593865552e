"""The entry point: one command line in, one reply or one clear error out."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any, TextIO

import typer

from ledger.cli import completion
from ledger.cli.app import app
from ledger.cli.documents import as_json
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.screen import ProgressBar, Screen
from ledger.values.errors import LedgerError
from ledger.values.model import refusing
from ledger.values.names import printable, without_passwords
from ledger.values.paths import PathTaken

_INTERRUPTED = 130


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
        reply.show(Screen(sys.stdout, wraps=not reply.for_programs))
    sys.stdout.flush()
    for warning in reply.warnings:
        Screen(sys.stderr).line(f"Warning: {warning}", "warning")
    return reply.exit_code


def _fail(error: LedgerError, call: Invocation) -> int:
    message, errors = without_passwords(str(error)), Screen(sys.stderr)
    if isinstance(error, PathTaken) and error.path == Path(call.location):
        message += " --campaign PATH, before the command, names it."
    for line in error.details():
        errors.line(line)
    errors.line(f"Error: {message}", "alarm")
    if call.json:
        _print_json({"ok": False, "error": message, "details": error.details()})
    return 1


def _wrong_usage(error: Any) -> int:
    text = io.StringIO()
    error.show(text)
    if (flag := getattr(error, "option_name", None)) in ("--campaign", "--timeline"):
        text.write(f"It comes before the command: warledger {flag} NAME COMMAND.")
    for line in without_passwords(text.getvalue()).rstrip().split("\n"):
        print(printable(line), file=sys.stderr)
    return 2


def _answer(arguments: Sequence[str], call: Invocation) -> Reply:
    root = root_command()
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
    call = Invocation(ExitStack(), ProgressBar(), os.environ.get("WARLEDGER_CAMPAIGN") or None)
    try:
        return _reply(_answer(arguments, call), call)
    except LedgerError as error:
        return _fail(error, call)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        return _wrong_usage(error)
    except KeyboardInterrupt:
        _fail(LedgerError("Interrupted. No command is ever half written: see `log`."), call)
        return _INTERRUPTED
    except OSError as error:
        if _reader_has_gone(error):
            # Python would complain again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        return _fail(LedgerError(f"{error.filename or 'Output'}: {error.strerror}."), call)
    except Exception as error:
        if os.environ.get("WARLEDGER_DEBUG"):
            raise
        fault = f"Warledger met a fault of its own ({type(error).__name__}: {error})."
        return _fail(LedgerError(f"{fault} Set WARLEDGER_DEBUG=1 to see where."), call)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        _reconfigure(stream)
    if instruction := os.environ.get(completion.VARIABLE):
        sys.exit(completion.complete(root_command(), instruction))
    sys.exit(run(sys.argv[1:]))
