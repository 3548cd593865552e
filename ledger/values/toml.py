"""Reading a TOML file within limits. Every TOML file comes in through here."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_COMMENT_OR_LONG_STRING = (
    r"""#.*|"{3}(?s:[^"\\]|\\.|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5}"""
)
_NEXT_PART = rf"[ \t]*+\.[ \t]*+{_KEY_PART}"
# Strings and comments are matched too, so that the dots in them do not count.
_TOKEN = re.compile(
    rf"{_COMMENT_OR_LONG_STRING}|{_KEY_PART}"
    rf"(?P<parts>(?:{_NEXT_PART}){{0,{limits.TOML_DEPTH - 1}}}+)(?P<part_too_many>{_NEXT_PART})?"
)


def _too_deep(place: str) -> Refused:
    return Refused(
        say("{place} nests deeper than the limit of {limit} levels.", place, limits.TOML_DEPTH),
        say("Use fewer dots and brackets, and quote a name that has dots."),
    )


def _check_values(value: Any, path: Path | str, depth: int = 0) -> None:
    if depth > limits.TOML_DEPTH:
        raise _too_deep(str(path))
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_values(inner, path, depth + 1)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise Refused(
            say("{path} has a number of more than 64 bits.", path), say("Write a smaller one.")
        )


def _check_keys(text: str, path: Path | str) -> None:
    """tomllib needs memory by the square of a key's parts, so they are counted before it runs."""
    dots = 0
    for token in _TOKEN.finditer(text):
        if token["part_too_many"]:
            line = text.count("\n", 0, token.start()) + 1
            raise _too_deep(say("Line {line} of {path}", line, path))
        if token["parts"] and (dots := dots + token["parts"].count(".")) > limits.TOML_DOTS:
            raise Refused(
                say(
                    "{path} has more than the limit of {limit:,} dots in its keys and numbers.",
                    *(path, limits.TOML_DOTS),
                ),
                say("Divide the file."),
            )


def parse_toml(text: str, path: Path | str) -> dict[str, Any]:
    """Raises ValueError for text that is not TOML, and refuses what is past a limit."""
    _check_keys(text, path)
    try:
        document = tomllib.loads(text)
    except RecursionError as error:
        raise _too_deep(str(path)) from error
    _check_values(document, path)
    return document
