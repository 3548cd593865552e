"""The base of every validated model, and validation errors in plain words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from ledger.values.errors import Refused, blaming


class Model(BaseModel):
    # Building every schema on import would double the start-up time of a command.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


M = TypeVar("M", bound=Model)

_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not a known field",
    "greater_than_equal": "must be at least {ge:,.0f}, not {given}",
    "less_than_equal": "must be at most {le:,.0f}, not {given}",
    "float_parsing": 'must be a number, not "{given}"',
    "finite_number": 'must be a number, not "{given}"',
    "int_from_float": "must be a whole number, not {given}",
    "bool_parsing": 'must be yes or no, not "{given}"',
    "literal_error": 'must be {expected}, not "{given}"',
    "string_unicode": "is not valid Unicode text",
    "too_short": "needs at least {min_length}",
    "value_error": "{error}",
}


def _complaint(error: ErrorDetails) -> str:
    steps = (step for step in error["loc"] if isinstance(step, str) and step.isidentifier())
    field = " ".join(steps).replace("_", "-")
    if template := _COMPLAINTS.get(error["type"]):
        complaint = template.format(given=str(error["input"])[:60], **error.get("ctx", {}))
        return f"{field} {complaint}".strip()
    return f"{field}: {error['msg']}".removeprefix(": ")


def complaints(error: ValidationError) -> str:
    return "; ".join(dict.fromkeys(map(_complaint, error.errors())))


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a validation error into a refusal."""
    try:
        yield
    except ValidationError as error:
        message = complaints(error)
        with blaming(next(map(str, error.errors()[0]["loc"]), None)):
            raise Refused(f"{message[0].upper()}{message[1:]}.") from error


def validated(model: type[M], fields: Mapping[str, Any], context: object = None) -> M:
    with refusing():
        return model.model_validate(fields, context=context)
