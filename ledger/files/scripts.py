"""Splitting a `run` file into commands and their words."""

import re
from dataclasses import dataclass

from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say

# shlex cannot be told both to keep backslashes and to see a comment only at a word's start.
_BLANKS = " \t\xa0"
# A word processor curls quotes by its language, and may curl the first one the wrong way.
# Its \u2019 is also an apostrophe, so single ones count only at a word's ends.
_SINGLE = rf"(?<![^{_BLANKS}=])[\u2018\u201a]|(?<==)\u2019"
_QUOTED = re.compile(
    rf""""([^"]*)"|'([^']*)'|[“”„]([^“”"]*)[“”"]|«([^»]*)»"""
    rf"""|(?:{_SINGLE})(.*?)[\u2018\u2019](?![^{_BLANKS}=])"""
)
_OPENING = rf"""["'“”„«]|{_SINGLE}"""
_TOKEN = re.compile(
    rf"[{_BLANKS}]*+(?:#.*|(?P<word>(?:{_QUOTED.pattern}|(?!{_OPENING})[^{_BLANKS}])++)"
    rf"|(?P<stray>{_OPENING})|$)",
    re.DOTALL,
)
# It also makes a dash of the two hyphens before a flag.
_DASH_BEFORE_A_FLAG = re.compile(r"^[\u2013\u2014]-?(?=[a-z])")


@dataclass(frozen=True)
class ScriptLine:
    number: int
    text: str
    words: list[str]


def _unquoted(quoted: re.Match[str]) -> str:
    """French sets a space inside its quotes."""
    return quoted[0][1:-1].strip(" \xa0\u202f" * quoted[0].startswith("«"))


def words_of(text: str) -> list[str]:
    if len(text) > limits.RUN_LINE_LENGTH:
        raise Refused(
            say("It is longer than the limit of {limit:,} characters.", limits.RUN_LINE_LENGTH)
        )
    words = []
    for token in _TOKEN.finditer(text):
        if stray := token["stray"]:
            other = "'" if stray == '"' else '"'
            raise Refused(
                say("A {stray} is never closed.", stray),
                say("Put a name that has one between {other}s.", other),
            )
        if word := token["word"]:
            words.append(_QUOTED.sub(_unquoted, _DASH_BEFORE_A_FLAG.sub("--", word)))
    return words


def script_lines(text: str, source: str) -> list[ScriptLine]:
    """Split a run file into lines, keeping those that have no words."""
    rows = text.removesuffix("\n").split("\n", limits.LINES_IN_ONE_RUN)
    if len(rows) > limits.LINES_IN_ONE_RUN:
        raise Refused(
            say(
                "{source} has more than the limit of {limit:,} lines.",
                *(source, limits.LINES_IN_ONE_RUN),
            )
        )
    lines = []
    for number, row in enumerate(rows, 1):
        try:
            lines.append(ScriptLine(number, row.strip(), words_of(row)))
        except Refused as error:
            raise Refused(
                say("Line {number} of {source}: {cause}", number, source, error.cause), error.advice
            ) from error
    return lines
