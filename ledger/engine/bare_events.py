"""Most of a log is wages. A fold reads them as bare fields, in a fifth of the time of models."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from types import GenericAlias
from typing import Any

from ledger.events.base import Event

WORTH_BARING = 100
_WHOLE = (int, int | None)


@cache
def _reader(model: type[Event]) -> Callable[[str], list[Any]] | None:
    """For an event of plain whole numbers. It refuses all that the model would."""
    # Only long work gains more than the import costs.
    import msgspec  # noqa: PLC0415

    model.model_rebuild()
    checks, fields = model.__pydantic_decorators__, model.model_fields
    if checks.field_validators or checks.model_validators:
        return None
    if any(each.annotation not in _WHOLE or each.metadata for each in fields.values()):
        return None
    shape = [
        (name, each.annotation) if each.is_required() else (name, each.annotation, each.default)
        for name, each in fields.items()
    ]
    bare = msgspec.defstruct(model.kind, shape, kw_only=True, forbid_unknown_fields=True, gc=False)
    return msgspec.json.Decoder(GenericAlias(list, bare)).decode


def bare_run(model: type[Event], version: int, texts: Sequence[str]) -> list[Any] | None:
    """None if they must be read as models, which also say what is wrong with one."""
    read = _reader(model) if version == model.stored_version else None
    with suppress(ValueError, TypeError):
        if read and len(run := read(f"[{','.join(texts)}]")) == len(texts):
            return run
    return None
