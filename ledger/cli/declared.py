"""The command line of a command, a question, an action or a tool, made from its declaration."""

import inspect
import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import typer
from pydantic.fields import FieldInfo
from typer.core import TyperCommand

from ledger import cli, corrections
from ledger.campaign.actions.action import Action
from ledger.campaign.replies import Reply, reply_to
from ledger.cli.completion import completing
from ledger.cli.invocation import WRITING, Invocation, Tool
from ledger.engine.receipts import How
from ledger.rules.command import Command, assignments, split_pair
from ledger.rules.fields import TELL, Declared, Parameter, doc
from ledger.rules.question import Answerable
from ledger.values.adjustments import with_sign_moved
from ledger.values.errors import Refused
from ledger.values.messages import command_line, listed, say
from ledger.values.model import validated

# Lets "-5" through as an argument, to be refused for what it is rather than as an unknown flag.
_SIGNED = {"ignore_unknown_options": True}
_ASSIGNMENT = "FIELD=VALUE"
_HELP_WIDTH = 76
# The first words of the commands whose answers are passed on to players.
_TRANSLATED = ("report", "why", "orders", "letter")
_KEYWORD = inspect.Parameter.KEYWORD_ONLY
_SHARED_FLAGS: dict[str, Any] = get_type_hints(How, include_extras=True) | {
    "at": Annotated[str, doc("As of an entry, date, tag or timeline.", "POINT")],
    "language": Annotated[str, doc("By default, the campaign's.", "LANGUAGE")],
    "json": Annotated[bool, doc("Print one JSON document.")],
}


class _NameAndValue(TyperCommand):
    """Its two arguments may be run together as the other rulings have them: wage+=5."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if found := args and re.fullmatch(r"(\w[\w-]*?)(?:([+-]=.*)|=(.*))", args[0], re.DOTALL):
            args = [found[1], found[2] or found[3], *args[1:]]
        return super().parse_args(ctx, args)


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


def _signature_of(parameter: Parameter, positional: Sequence[Parameter] = ()) -> inspect.Parameter:
    is_argument, several, about = parameter in positional, parameter.several, help_of(parameter)
    required = parameter.required or (is_argument and parameter.is_file)
    word = _placeholder(parameter, positional=is_argument)
    offers = completing(parameter.refers_to or parameter.choices or word)
    if is_argument:
        word = (word if required else f"[{word}]") + "..." * several
        spec = typer.Argument(metavar=word, help=about, show_default=False, autocompletion=offers)
        # Only a list can give way to a later argument, as in `why [THING] FIELD`.
        several |= not required and positional[-1].required
    elif parameter.type is bool:
        spec = typer.Option(f"--{parameter.flag}", help=about)
    else:
        options: dict[str, Any] = {"envvar": parameter.variable, "autocompletion": offers}
        spec = typer.Option(f"--{parameter.flag}", metavar=word, help=about, **options)
    one: Any = Path if parameter.is_file else str if parameter.is_adjustable else parameter.type
    kind = list[one] if several else one
    return inspect.Parameter(
        parameter.name,
        _KEYWORD,
        default=inspect.Parameter.empty if required else None if several else parameter.default,
        annotation=Annotated[kind if required else kind | None, spec],
    )


@cache
def _shared_flag(name: str) -> inspect.Parameter:
    """The underscores keep it apart from a field of that name, such as the `key` of a roll."""
    field = FieldInfo.from_annotated_attribute(_SHARED_FLAGS[name], None)
    return _signature_of(Parameter(f"{name}__", field))


def _shared_by(model: type[Declared]) -> tuple[str, ...]:
    if issubclass(model, Tool):
        return model.shared
    return ("at",) * model.dated if issubclass(model, Answerable) else WRITING


def _value_of(model: type[Declared], parameter: Parameter, given: Any, call: Invocation) -> object:
    if parameter.is_file:
        return call.text_of(given)
    if parameter.is_command:
        return (
            list(map(call.game_command, given)) if parameter.several else call.game_command(given)
        )
    if isinstance(given, list) and not parameter.several:
        if len(given) > 1:
            raise typer.BadParameter(f"give one {parameter.flag}, in quotes if it has blanks.")
        return given[0]
    if not parameter.is_pair:
        return given
    spelling = "" if parameter.name in model.positional else f"--{parameter.flag} "
    if parameter.placeholder == _ASSIGNMENT:
        pairs = assignments(given)
    else:
        pairs = [split_pair(text, spelling + parameter.placeholder) for text in given]
    return [with_sign_moved(*pair) for pair in pairs] if parameter.is_adjustable else pairs


def _parsed(
    model: type[Declared], given: Mapping[str, Any], values: Sequence[str], call: Invocation
) -> Declared:
    fields = {
        name: _value_of(model, model.parameters()[name], value, call)
        for name, value in given.items()
        if value not in (None, [])
    }
    if fault := model.choice_fault(fields):
        raise typer.BadParameter(fault)
    if issubclass(model, Command):
        return model.from_text(fields, assignments(values))
    try:
        return validated(model, fields)
    except Refused as refusal:
        # What is to be written is refused by the rules. Here no rule has been reached.
        raise refusal if issubclass(model, Action) else typer.BadParameter(str(refusal)) from None


def _reply_to(asked: Any, call: Invocation) -> Reply:
    if isinstance(asked, Tool):
        return asked.run(call)
    if isinstance(asked, Answerable):
        call.json |= asked.printed_as() == "json"
        return reply_to(
            call.campaign, asked, call.at, brief=not call.json, workers=os.cpu_count() or 1
        )
    try:
        receipt = call.campaign.execute(asked, **call.how)
    except corrections.conflicts.Unsettled as error:
        if not call.json or call.script_folder:
            raise
        return Reply(error.document(), lambda out: None, exit_code=1, warnings=[str(error)])
    if isinstance(asked, Action):
        return asked.reply(receipt, call.campaign)
    return cli.situations.command_reply(call, asked, receipt)


def _list_of_fields(fields: Sequence[Parameter]) -> str:
    """The backspace keeps Typer from wrapping the lines into one paragraph."""
    width = max(len(field.flag) for field in fields) + 2
    rows = (
        textwrap.fill(f"{f.flag:<{width}}{help_of(f)}", _HELP_WIDTH, subsequent_indent=" " * width)
        for f in fields
    )
    adjusts = "FIELD+=N and FIELD-=N change a figure. " * any(f.is_adjustable for f in fields)
    return f"\n\n{adjusts}The fields are:\n\n\b\n" + "\n".join(rows)


def command_line_of(model: type[Declared]) -> Any:
    parameters, is_command = model.parameters(), issubclass(model, Command)
    positional = [parameters[name] for name in model.positional]
    assigns = issubclass(model, Command) and model.assigns
    flags_only = [*positional, parameters.get(TELL)]
    assigned = [each for each in parameters.values() if assigns and each not in flags_only]
    is_translated = model.kind.partition(" ")[0] in _TRANSLATED
    shared = (*_shared_by(model), *["language"] * is_translated, "json")

    def carry_out(_context: typer.Context, _values: Sequence[str] = (), **given: Any) -> object:
        call, flags = Invocation.of(_context), {name: given.pop(f"{name}__") for name in shared}
        language = flags.pop("language", None)
        call.take(flags)
        if call.only_parse and not (is_command or hasattr(model, "as_command")):
            raise Refused(
                say(
                    "Only a game command will do here, and {command} is none.",
                    command_line(model.kind),
                )
            )
        if call.script_folder and issubclass(model, Tool) and not model.scriptable:
            raise Refused(
                say("{command} cannot be part of a run.", command_line(model.kind)),
                say("Give it on its own."),
            )
        asked: Any = _parsed(model, given, _values, call)
        if call.only_parse:
            return asked if is_command else asked.as_command(call)
        if not is_translated:
            return _reply_to(asked, call)
        with call.speaking(language):
            return _reply_to(asked, call)

    values = Annotated[list[str], typer.Argument(metavar=f"{_ASSIGNMENT}...", show_default=False)]
    signature = [
        inspect.Parameter("_context", _KEYWORD, annotation=typer.Context),
        *(_signature_of(each, positional) for each in parameters.values() if each not in assigned),
        *[inspect.Parameter("_values", _KEYWORD, annotation=values)] * bool(assigned),
        *map(_shared_flag, shared),
    ]
    # Typer reads its arguments and flags from these.
    carry_out.__dict__["__signature__"] = inspect.Signature(signature)
    carry_out.__annotations__ = {each.name: each.annotation for each in signature}
    signed = is_command and any(each.type is not str or each.name == "value" for each in positional)
    holder = typer.Typer(add_completion=False, rich_markup_mode=None)
    holder.command(
        model.kind.rpartition(" ")[2],
        cls=_NameAndValue if model.positional == ("name", "value") else TyperCommand,
        help=model.summary() + (_list_of_fields(assigned) if assigned else ""),
        context_settings=_SIGNED if signed else None,
    )(carry_out)
    return typer.main.get_command(holder)
