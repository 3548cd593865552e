"""A command, an action or a question as JSON and addresses spell it."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypeVar

from pydantic import ConfigDict, TypeAdapter, with_config
from starlette.datastructures import QueryParams
from typing_extensions import TypedDict

from ledger.campaign import Campaign
from ledger.rules.command import Command, split_pair
from ledger.rules.fields import Declared, Parameter
from ledger.values.errors import blaming, unknown
from ledger.values.messages import say
from ledger.values.model import WHOLE_TEXT, refusing, validated

D = TypeVar("D", bound=Declared)
# Every address takes these.
_OF_THE_VISIT = ("campaign", "timeline", "at", "day", "as", "token")


@with_config(WHOLE_TEXT | ConfigDict(extra="forbid"))
class SpeltCommand(TypedDict):
    """A command and its fields, spelt as on the command line: "unit recruit", with unit and men."""

    command: str
    fields: NotRequired[dict[str, Any]]


_SPELT = TypeAdapter(SpeltCommand)


def named(noun: str, words: str, known: Mapping[str, type[D]]) -> type[D]:
    if words not in known:
        raise unknown(noun, words, known)
    return known[words]


def command_in(spelt: SpeltCommand) -> Command:
    return from_json(
        named(say("command"), spelt["command"], Campaign.commands()), spelt.get("fields", {})
    )


def _inner_command(given: object) -> Command:
    """It is never a command line, which could name a file on the server."""
    with refusing():
        is_text = isinstance(given, str)
        return command_in(
            _SPELT.validate_json(str(given)) if is_text else _SPELT.validate_python(given)
        )


def from_json(model: type[D], given: Mapping[str, Any]) -> D:
    fields = {model.field_named(flag): value for flag, value in given.items()}
    for name, parameter in model.parameters().items():
        if parameter.is_command and (value := fields.get(name)) is not None:
            with blaming(name):
                several = isinstance(value, list)
                fields[name] = (
                    list(map(_inner_command, value)) if several else _inner_command(value)
                )
    return validated(model, fields)


def _value_of(parameter: Parameter, texts: list[str]) -> object:
    if parameter.is_pair:
        return [split_pair(text, parameter.placeholder) for text in texts]
    if parameter.type is bool and not texts[-1]:
        return True
    return texts if parameter.several else texts[-1]


def from_address(model: type[D], query: QueryParams) -> D:
    """A flag that may be repeated is repeated here too, and one that takes no value needs none."""
    flags = (flag for flag in query if flag not in _OF_THE_VISIT)
    parameters = {flag: model.parameters()[model.field_named(flag)] for flag in flags}
    return from_json(
        model, {flag: _value_of(it, query.getlist(flag)) for flag, it in parameters.items()}
    )
