"""Answers as JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel

# JSON lets these through unescaped, but a terminal may obey them.
_TERMINAL_CONTROLS = re.compile(r"[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def as_dict(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_none=True)
    if is_dataclass(value):
        return {field.name.rstrip("_"): getattr(value, field.name) for field in fields(value)}
    raise TypeError(f"{type(value).__name__} has no JSON form")


def _plain(value: Any) -> object:
    return list(value) if isinstance(value, Iterator) else as_dict(value)


def as_json(document: object, *, readable: bool, ascii_only: bool) -> str:
    indent = 2 if readable else None
    text = json.dumps(document, default=_plain, indent=indent, ensure_ascii=ascii_only)
    return _TERMINAL_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
