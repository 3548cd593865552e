"""Keeping a message in the log: its template, which is its code, and its values."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from pydantic import SerializationInfo, WithJsonSchema, WrapSerializer, WrapValidator

from ledger.values.messages import MAKERS, Numeral, Phrase, message_of

# The context in which a model is written to the log. In any other, a message is its English.
STORING = "storing"

_BY_NAME = {kind.__name__: make for kind, make in MAKERS.items()} | {"Numeral": Numeral}
# A file's template is data: it may name places and group digits, and do no more.
_TEMPLATE = re.compile(r"(?:[^{}]|\{\{|}}|\{[\w `=-]+(?::[+,]{0,2}(?:\.\d)?[dfg%]?)?})*+")


def as_data(value: object) -> object:
    if isinstance(value, Phrase | Numeral):
        parts = value.parts if isinstance(value, Phrase) else [str(value)]
        return {type(value).__name__: list(map(as_data, parts))}
    if isinstance(value, list):
        return list(map(as_data, value))
    return value if isinstance(value, int | float | str) else as_data(message_of(value))


def from_data(data: Any) -> Any:
    if not isinstance(data, dict):
        return list(map(from_data, data)) if isinstance(data, list) else data
    ((kind, parts),) = data.items()
    templates = {"Message": parts[:1], "Plural": parts[1:3]}.get(kind, ())
    if not all(map(_TEMPLATE.fullmatch, templates)):
        raise ValueError("is no template")
    return _BY_NAME[kind](*map(from_data, parts))


def _read(value: object, as_text: Callable[[object], str]) -> object:
    if isinstance(value, dict):
        try:
            return from_data(value)
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("is no message") from error
    return value if isinstance(value, Phrase) else as_text(value)


def _written(text: str, as_text: Callable[[str], str], info: SerializationInfo) -> object:
    return as_data(text) if info.context == STORING else as_text(text)


# A field that keeps a message whole. Plain text, such as older releases stored, stays plain.
Said: TypeAlias = Annotated[
    str, WrapValidator(_read), WrapSerializer(_written), WithJsonSchema({"type": "string"})
]
