"""Writing a book without knowing TOML: examples to start from, and parts to add at its end."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import tomlkit

from ledger.rules.house.reading import document_of
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import folded

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}|[0-9]{0,18}\.[0-9]{1,12})")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
# Up to a semicolon that stands in no quotes.
_EFFECT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^;])+""")


@cache
def examples() -> dict[str, str]:
    """The text of each book that comes with Warledger, by its name."""
    found = sorted(files(__package__).joinpath("examples").iterdir(), key=lambda each: each.name)
    return {
        each.name.removesuffix(".toml"): each.read_text(encoding="utf-8")
        for each in found
        if each.name.endswith(".toml")
    }


def example(name: str) -> str:
    if folded(name) not in examples():
        raise unknown(
            say("example"), name, examples(), say("There are {names}.", listed(examples()))
        )
    return examples()[folded(name)]


def _name(typed: Mapping[str, str]) -> str:
    if not typed["name"]:
        raise Refused(say("Give it a name."))
    return typed["name"]


def _value(text: str) -> object:
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    # As text, 1,5 would make a field that no rule can add to.
    if re.fullmatch(r"[+-]?[0-9][0-9,. %]*", text):
        raise Refused(say('"{text}" is no plain number.', text), say("Write it as 1500 or 1.5."))
    return _TRUTHS.get(folded(text), text)


def _keys(typed: Mapping[str, str], *keys: str) -> dict[str, Any]:
    """Those that were filled in."""
    return {
        key: [each.strip() for each in _EFFECT.findall(text) if each.strip()]
        if key in ("do", "else")
        else text
        for key in keys
        if (text := typed[key])
    }


def _is_toml(text: str) -> bool:
    try:
        document_of(text)
    except ValueError:
        return False
    return True


def _appended(book: str, part: Mapping[str, Any]) -> str:
    """What was typed is not written anew, so it keeps its comments, and may have faults."""
    longer = f"{book.rstrip()}\n\n" * bool(book.strip()) + tomlkit.dumps(part)
    if _is_toml(book) and not _is_toml(longer):
        raise Refused(
            say("The book has that name already, or has all of this kind on one line."),
            say("Choose another name, or type it in there."),
        )
    return longer


def with_field(book: str, typed: Mapping[str, str]) -> str:
    """`typed` has the text of a form's boxes, by the book's own keys."""
    name = re.sub(r"[\s-]+", "_", folded(_name(typed)))
    figures = {key: _value(text) for key, text in _keys(typed, "start", "min", "max").items()}
    keys = {"start": 0} | figures | _keys(typed, "seen-by")
    return _appended(book, {"fields": {typed["of"]: {name: keys}}})


def with_rule(book: str, typed: Mapping[str, str]) -> str:
    keys = _keys(typed, "every", "for", "when", "do", "else", "say", "seen-by")
    return _appended(book, {"rules": [{"name": _name(typed)} | keys]})


def with_table(book: str, typed: Mapping[str, str], rows: Sequence[Mapping[str, str]]) -> str:
    lines = tomlkit.array().multiline(True)
    for row in rows:
        line = tomlkit.inline_table()
        line.update(_keys(row, "on", "say", "do"))
        lines.append(line)
    return _appended(book, {"tables": {_name(typed): {"dice": typed["dice"], "rows": lines}}})
