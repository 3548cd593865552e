"""The command line of a game command, made from its declaration."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from ledger import files
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Writing
from ledger.cli.options import argument, assignments, flag, named_values, option
from ledger.cli.receipts import receipt_reply
from ledger.cli.situations import step_reply
from ledger.rules.command import Command
from ledger.rules.fields import Declared, Parameter
from ledger.values.model import validated
from ledger.values.wording import listed

# Lets "-5" through as an argument, to be refused for what it is rather than as an unknown flag.
_SIGNED = {"ignore_unknown_options": True}
_ASSIGNMENT = "FIELD=VALUE"
_HELP_WIDTH = 76
D = TypeVar("D", bound=Declared)


class _Played(Writing):
    """Its function returns a game command, which is then played."""

    gives_commands = True

    def invoke(self, ctx: Any) -> Reply | Command:
        command: Command = super().invoke(ctx)
        call = Invocation.of(ctx)
        if call.only_parse:
            return command
        receipt = call.campaign.execute(command, **call.how)
        if command.plays_a_battle:
            return step_reply(call, command, receipt)
        return receipt_reply(receipt)


def _placeholder(parameter: Parameter, *, positional: bool) -> str:
    if parameter.placeholder:
        return parameter.placeholder
    if parameter.refers_to and not positional:
        return parameter.refers_to.split()[-1].upper()
    by_type = {} if positional else {int: "N", float: "X"}
    return by_type.get(parameter.type, parameter.flag.upper())


def help_of(parameter: Parameter) -> str:
    choices = f" One of {listed(parameter.choices, 'and')}." if not parameter.is_pair else ""
    return parameter.description + choices * bool(parameter.choices)


def _signature_of(parameter: Parameter, *, positional: bool) -> inspect.Parameter:
    required = parameter.required or (positional and parameter.is_file)
    placeholder, spelling = _placeholder(parameter, positional=positional), f"--{parameter.flag}"
    offers = parameter.refers_to or parameter.choices
    if positional:
        word = placeholder + "..." * parameter.several
        word = word if required else f"[{placeholder}]" + "..." * parameter.several
        spec = argument(word, help_of(parameter), offers=offers)
    elif parameter.type is bool:
        spec = flag(spelling, parameter.description)
    else:
        spec = option(placeholder, help_of(parameter), spelling, offers=offers)
    one: Any = Path if parameter.is_file else parameter.type
    kind = list[one] if parameter.several else one
    default = None if parameter.several else parameter.default
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else default,
        annotation=Annotated[kind if required else kind | None, spec],
    )


def _value_of(model: type[Command], parameter: Parameter, given: Any, call: Invocation) -> object:
    if parameter.is_file:
        return files.text.read_text(call.input_file(given))
    if parameter.placeholder == _ASSIGNMENT:
        return assignments(given)
    spelling = "" if parameter.name in model.positional else f"--{parameter.flag} "
    return named_values(given, spelling + parameter.placeholder) if parameter.is_pair else given


def _list_of_fields(fields: Sequence[Parameter]) -> str:
    """The backspace keeps Typer from wrapping the lines into one paragraph."""
    width = max(len(field.flag) for field in fields) + 2
    rows = (
        textwrap.fill(f"{f.flag:<{width}}{help_of(f)}", _HELP_WIDTH, subsequent_indent=" " * width)
        for f in fields
    )
    return "\n\nThe fields are:\n\n\b\n" + "\n".join(rows)


def _signed(function: Callable[..., Any], *parameters: inspect.Parameter) -> None:
    """Give it the signature that Typer reads its arguments and flags from."""
    context = inspect.Parameter(
        "_context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context
    )
    function.__dict__["__signature__"] = inspect.Signature([context, *parameters])
    function.__annotations__ = {each.name: each.annotation for each in (context, *parameters)}


def asking_for(
    model: type[D],
) -> Callable[[Callable[[typer.Context, D], Reply]], Callable[..., Reply]]:
    """For a command that is no game command, and whose help and flags are those of a model."""

    def declare(carry_out: Callable[[typer.Context, D], Reply]) -> Callable[..., Reply]:
        def parse(_context: typer.Context, **given: Any) -> Reply:
            fields = {name: value for name, value in given.items() if value is not None}
            return carry_out(_context, validated(model, fields))

        parse.__name__, parse.__doc__ = carry_out.__name__, model.summary()
        parameters = model.parameters().values()
        _signed(
            parse, *(_signature_of(p, positional=p.name in model.positional) for p in parameters)
        )
        return parse

    return declare


def command_line_of(model: type[Command]) -> Any:
    parameters = model.parameters()
    assigned = [
        p for name, p in parameters.items() if model.assigns and name not in model.positional
    ]
    spelt = {name: each for name, each in parameters.items() if each not in assigned}
    keyword = inspect.Parameter.KEYWORD_ONLY
    signature = [_signature_of(p, positional=name in model.positional) for name, p in spelt.items()]
    if assigned:
        values = Annotated[list[str], argument(f"{_ASSIGNMENT}...")]
        signature.append(inspect.Parameter("_values", keyword, annotation=values))

    def parse(_context: typer.Context, _values: Sequence[str] = (), **given: Any) -> Command:
        call = Invocation.of(_context)
        fields = {
            name: _value_of(model, spelt[name], value, call)
            for name, value in given.items()
            if value not in (None, [])
        }
        if fault := model.choice_fault(fields):
            raise typer.BadParameter(fault[0].lower() + fault[1:])
        return model.from_text(fields, assignments(_values))

    _signed(parse, *signature)
    signed = any(spelt[name].type is not str or name == "value" for name in model.positional)
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    holder.command(
        model.kind.rpartition(" ")[2],
        cls=_Played,
        help=model.summary() + (_list_of_fields(assigned) if assigned else ""),
        context_settings=_SIGNED if signed else None,
    )(parse)
    return typer.main.get_command(holder)
