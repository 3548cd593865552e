"""Splitting a `run` file into commands and their words."""

import re
from dataclasses import dataclass

from ledger.values import limits
from ledger.values.errors import Refused

# shlex cannot be told both to keep backslashes and to see a comment only at a word's start.
_BLANKS = " \t\xa0"
_QUOTED = r""""[^"]*"|'[^']*'"""
_TOKEN = re.compile(
    rf"""[{_BLANKS}]*(?:#.*|(?P<word>(?:{_QUOTED}|[^{_BLANKS}"']+)+)|(?P<stray>["'])|$)""",
    re.DOTALL,
)


@dataclass(frozen=True)
class ScriptLine:
    number: int
    text: str
    words: list[str]


def words_of(text: str) -> list[str]:
    if len(text) > limits.RUN_LINE_LENGTH:
        raise Refused(f"It is longer than the limit of {limits.RUN_LINE_LENGTH:,} characters.")
    words = []
    for token in _TOKEN.finditer(text):
        if stray := token["stray"]:
            other = "'" if stray == '"' else '"'
            raise Refused(f"A {stray} is never closed. Put a name that has one between {other}s.")
        if token["word"]:
            words.append(re.sub(_QUOTED, lambda quoted: quoted[0][1:-1], token["word"]))
    return words


def script_lines(text: str, source: str) -> list[ScriptLine]:
    """Split a run file into lines, keeping those that have no words."""
    rows = text.removesuffix("\n").split("\n", limits.LINES_IN_ONE_RUN)
    if len(rows) > limits.LINES_IN_ONE_RUN:
        raise Refused(f"{source} has more than the limit of {limits.LINES_IN_ONE_RUN:,} lines.")
    lines = []
    for number, row in enumerate(rows, 1):
        try:
            lines.append(ScriptLine(number, row.strip(), words_of(row)))
        except Refused as error:
            raise Refused(f"Line {number} of {source}: {error}") from error
    return lines
