"""The base of every validated model, and validation errors in plain words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from ledger.values.errors import Refused, blaming
from ledger.values.messages import capitalised, filled, joined, listed, message_of, say, template
from ledger.values.terms import field_term


class Model(BaseModel):
    # Building every schema on import would double the start-up time of a command.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # Pydantic has noted which names are class variables. Left here, each is evaluated again for
        # every subclass: that is an eighth of all the calls that `status` makes.
        annotations = vars(cls).get("__annotations__", {})
        for name in cls.__class_vars__ & annotations.keys():
            del annotations[name]


# For whatever comes from outside. Any bound on a text has Pydantic refuse half a character.
WHOLE_TEXT = ConfigDict(str_min_length=0)

M = TypeVar("M", bound=Model)

_COMPLAINTS = {
    "missing": template("is missing"),
    "extra_forbidden": template("is not a known field"),
    "greater_than_equal": template("must be at least {ge:,.0f}, not {given}"),
    "less_than_equal": template("must be at most {le:,.0f}, not {given}"),
    "float_parsing": template('must be a number, not "{given}"'),
    "finite_number": template('must be a number, not "{given}"'),
    "int_parsing": template('must be a whole number in plain digits, not "{given}"'),
    "int_from_float": template("must be a whole number, not {given}"),
    "bool_parsing": template('must be yes or no, not "{given}"'),
    "literal_error": template('must be {expected}, not "{given}"'),
    "string_unicode": template("is not valid Unicode text"),
    "too_long": template("can have at most {max_length}"),
    "too_short": template("needs at least {min_length}"),
}


def complaint(error: ErrorDetails) -> str:
    steps = (step for step in error["loc"] if isinstance(step, str) and step.isidentifier())
    field = joined(field_term(step.rstrip("_").replace("_", "-")) for step in steps)
    known = {"given": str(error["input"])[:60], **error.get("ctx", {})}
    if quoted := re.findall("'[^']*'", str(known.get("expected", ""))):
        known["expected"] = listed(quoted, "or")
    if error["type"] == "value_error":
        return joined([field, message_of(known["error"])])
    if words := _COMPLAINTS.get(error["type"]):
        return joined([field, filled(words, **known)])
    return joined([field, error["msg"]], ": ")


def complaints(error: ValidationError) -> str:
    """Pydantic's findings, as one clause for each."""
    return joined(dict.fromkeys(map(complaint, error.errors())), "; ")


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a validation error into a refusal."""
    try:
        yield
    except ValidationError as error:
        message = capitalised(complaints(error))
        with blaming(next(map(str, error.errors()[0]["loc"]), None)):
            raise Refused(say("{complaints}.", message)) from error


def validated(model: type[M], fields: Mapping[str, Any], context: object = None) -> M:
    """The model of these fields, or a refusal that says what is wrong with them."""
    with refusing():
        return model.model_validate(fields, context=context)
