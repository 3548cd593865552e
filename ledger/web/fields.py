"""A command's form, made from its declaration, and the command that a sent form stands for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ledger.files.text import text_of
from ledger.rules.command import Changes, Command
from ledger.rules.fields import TELL, Declared, Parameter
from ledger.values.adjustments import assignment, is_adjustment
from ledger.values.errors import Refused, blaming
from ledger.values.messages import listed, say
from ledger.values.model import validated
from ledger.values.names import folded
from ledger.web.context import Form, RequestContext, Visit
from ledger.web.declared_words import box_label, choice_label, pair_headings
from ledger.web.numbers import as_number, fields_of_numbers, is_number, plain_digits

D = TypeVar("D", bound=Declared)
# Past this many, a picker is typed into, and offers what matches.
MOST_LISTED = 100
# A pair's second box, the chooser of a file, and that of adding or setting are named after
# their field.
SECOND, FILE, SIGN = ".value", ".file", ".sign"
# A field's rows as text. A pair has two boxes to a row, and any other field one.
Rows = list[tuple[str, ...]]


class Choice(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True, kw_only=True)
class FormField:
    name: str
    parameter: Parameter
    rows: Rows
    # All that it can be, if that is known and short.
    choices: list[Choice] | None
    # What it might be, if it can be anything.
    hints: Sequence[str]
    is_seldom_given: bool
    # Of a yes or no: whether it may also be left unsaid, so that a thing stays as it is.
    has_three_states: bool
    # The value that it would replace.
    now: object = None

    @property
    def label(self) -> str:
        return box_label(self.parameter.name, self.parameter.label)

    @property
    def is_tick(self) -> bool:
        return self.parameter.type is bool

    @property
    def answer(self) -> str:
        """Of a yes or no: "yes", "no" or nothing."""
        return _text(self.rows[0][0].lower() not in ("no", "false")) if self.rows else ""

    @property
    def otherwise(self) -> str:
        """What a yes or no is if it is left unsaid, as far as that is known."""
        return _text(self.now) if isinstance(self.now, bool) else self.default

    @property
    def default(self) -> str:
        text = "" if self.parameter.several else _text(self.parameter.default)
        return as_number(text) if self.parameter.takes_a_number else text

    @staticmethod
    def parted(text: str) -> tuple[str, str]:
        """Of a figure that may be an adjustment: its sign, if any, and its number."""
        return (text[:2], as_number(text[2:])) if is_adjustment(text) else ("", text)

    @property
    def headings(self) -> list[str]:
        """Of a pair's two boxes."""
        return pair_headings(self.parameter)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))


def _box(parameter: Parameter) -> str:
    """The form's own `key` and `why` keep their names, so a field of that name steps aside."""
    name = parameter.name.rstrip("_")
    return (
        f"{name}_" if name in ("key", "why", "at", "timeline", "back", "day", "language") else name
    )


def rows_of(command: Command) -> dict[str, Rows]:
    """A command as its form shows it."""
    dumped, rows = command.model_dump(), {}
    for name, parameter in command.parameters().items():
        values = (dumped.get(name) or ()) if parameter.several else [dumped.get(name)]
        rows[name] = [
            tuple(map(_text, value)) if parameter.is_pair else (_text(value),)
            for value in values
            if value is not None and (value is not False or parameter.default is not False)
        ]
    return rows


def _with_numbers(
    model: type[Declared], rows: Mapping[str, Rows], change: Callable[[str], str]
) -> dict[str, Rows]:
    numbers = fields_of_numbers(model, rows)
    return {
        name: [(*row[:-1], change(row[-1])) for row in own] if name in numbers else own
        for name, own in rows.items()
    }


def if_untouched(model: type[Declared], rows: Mapping[str, Rows], form: Form) -> dict[str, Rows]:
    """How a form that showed these rows is read. A text such as "1,5" must not seem changed."""
    return _with_numbers(model, rows, lambda it: it if is_number(it) else plain_digits(it, form))


def rows_in(model: type[Declared], form: Form, prefix: str = "") -> dict[str, Rows]:
    """What was typed, less the rows that were left empty, and with numbers in plain digits."""
    rows = {}
    for name, parameter in model.parameters().items():
        box = prefix + _box(parameter)
        columns = [form.getlist(box), *[form.getlist(box + SECOND)] * parameter.is_pair]
        if parameter.is_adjustable:
            signed = zip(chain(form.getlist(box + SIGN), repeat("")), columns[-1], strict=False)
            columns[-1] = [sign + text.strip() if text.strip() else "" for sign, text in signed]
        typed = zip_longest(*columns, fillvalue="")
        rows[name] = [row for row in typed if any(map(str.strip, row))]
        if parameter.is_file:
            # A browser sends every line break as CR LF.
            rows[name] = [(text.replace("\r\n", "\n"),) for (text,) in rows[name]]
    return _with_numbers(model, rows, lambda typed: plain_digits(typed, form))


def rows_sent(model: type[Declared], visit: Visit, prefix: str = "") -> dict[str, Rows]:
    """As `rows_in`, where a chosen file takes the place of typed text."""
    rows = rows_in(model, visit.form, prefix)
    for name, parameter in model.parameters().items():
        if parameter.is_file and (upload := visit.files.get(prefix + _box(parameter) + FILE)):
            with blaming(name):
                rows[name] = [(text_of(upload.file.read(), Path(upload.filename or "")),)]
    return rows


def command_from(model: type[D], rows: Mapping[str, Rows]) -> D:
    fields: dict[str, Any] = {}
    for name, parameter in model.parameters().items():
        if values := [row if parameter.is_pair else row[0] for row in rows[name]]:
            fields[name] = values if parameter.several else values[-1]
    for group in model.one_of:
        if sum(name in fields for name in group) != 1:
            labels = (say("“{label}”", box_label(it, model.parameters()[it].label)) for it in group)
            with blaming(group[0]):
                raise Refused(say("Fill in exactly one of {group}.", listed(labels)))
    if getattr(model, "assigns", False) and fields.keys() - {TELL} == {*model.positional}:
        raise Refused(say("Fill in whatever is to change."), say("The rest stays as it is."))
    return validated(model, fields)


def changes_between(
    model: type[Command], old: Mapping[str, Rows], new: Mapping[str, Rows]
) -> Changes:
    """What `correct` must be told, for one filling of a form to become another."""

    def changes(parameter: Parameter, was: Rows, now: Rows) -> Iterator[str]:
        if parameter.is_pair:
            kept = {folded(row[0]) for row in now}
            yield from (f"{row[0]}=" for row in was if folded(row[0]) not in kept)
            yield from (assignment(*row) for row in now if row not in was)
        elif was != now:
            yield from [row[0] for row in now] or [""]

    return [
        (parameter.flag, text)
        for name, parameter in model.parameters().items()
        for text in changes(parameter, old[name], new[name])
    ]


def _choices(context: RequestContext, parameter: Parameter, at: str | None) -> list[Choice] | None:
    if parameter.choices and not parameter.is_pair:
        return [Choice(each, choice_label(parameter, each)) for each in parameter.choices]
    if parameter.refers_to:
        things = context.things(parameter.refers_to, at)
        if len(things) <= MOST_LISTED:
            return [Choice(thing.reference, thing.reference) for thing in things]
    return None


def _hints(context: RequestContext, parameter: Parameter, at: str | None) -> list[str]:
    offering = parameter.offering
    return list(offering.values(context.campaign.world(at))) if offering else parameter.choices


def _has_three_states(model: type[Declared], parameter: Parameter) -> bool:
    """Whether "no" differs from saying nothing."""
    has_opposite = f"no_{parameter.name}" in model.parameters()
    is_open = parameter.default is None and (getattr(model, "assigns", False) or has_opposite)
    return is_open or parameter.default is True or parameter.required


def fields_of(
    context: RequestContext,
    model: type[Declared],
    rows: Mapping[str, Rows],
    *,
    at: str | None = None,
    prefix: str = "",
    only: Sequence[str] | None = None,
) -> list[FormField]:
    """Its pickers have the names of the point `at`, which by default is today."""
    rows = _with_numbers(model, rows, as_number)
    return [
        FormField(
            name=prefix + _box(parameter),
            parameter=parameter,
            rows=rows.get(name, []),
            choices=_choices(context, parameter, at),
            hints=_hints(context, parameter, at),
            is_seldom_given=name in model.seldom_given(),
            has_three_states=_has_three_states(model, parameter),
        )
        for name, parameter in model.parameters().items()
        if only is None or name.rstrip("_") in only
    ]
