"""Describing a command's fields. Help, flags, schemas and the reference are made from these."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

from pydantic import Field
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from ledger import locales
from ledger.rules.labels import common_label
from ledger.values.adjustments import Adjusts
from ledger.values.errors import unknown
from ledger.values.messages import listed, say
from ledger.values.model import WHOLE_TEXT, Model
from ledger.values.numbers import Bonus
from projections.world import World

_FEW_FIELDS = 4
# The field that every command has, for the GM's words to the players.
TELL = "tell"


def doc(description: str, placeholder: str | None = None) -> Any:
    """Describe a field: `men: Annotated[Positive, doc("How many.")]`.

    The placeholder stands for its value in help, where its type does not suggest a good one.
    """
    extra: Any = placeholder and {"x-placeholder": placeholder}
    return Field(description=description, json_schema_extra=extra)


def added(description: str, placeholder: str | None = None) -> Any:
    """Describe a field, None by default, that a command has gained since it was released.

    While it is None the command is written as it used to be, so an old `--key` still matches.
    """
    extra: Any = placeholder and {"x-placeholder": placeholder}
    return Field(description=description, json_schema_extra=extra, exclude_if=lambda it: it is None)


def flag_of(field: str) -> str:
    """A field that is a keyword of Python, such as `from_`, is spelt without its underscore."""
    return field.rstrip("_").replace("_", "-")


def from_file(description: str) -> Any:
    """Describe a field that holds a file's text. The command line takes the file's path."""
    extra: Any = {"x-placeholder": "FILE", "contentMediaType": "text/plain"}
    return Field(description=description, json_schema_extra=extra)


def a_command(description: str) -> Any:
    """Describe a field that holds a game command. In JSON that has a `command` and its `fields`."""
    extra: Any = {"x-placeholder": "COMMAND", "x-command": True}
    return Field(description=description, json_schema_extra=extra)


def from_environment(description: str, placeholder: str, variable: str) -> Any:
    """Describe a field whose default on the command line is in an environment variable."""
    extra: Any = {"x-placeholder": placeholder, "x-variable": variable}
    return Field(description=description, json_schema_extra=extra)


def filled_in(description: str) -> Any:
    """Describe a field that Warledger fills in, and that nobody is asked for."""
    return Field(description=description, json_schema_extra={"readOnly": True})


@dataclass(frozen=True)
class Referring:
    """Marks a field whose value names a thing of this kind, such as "unit"."""

    noun: str


@dataclass(frozen=True)
class Offering:
    """Marks a field whose values depend on the campaign, so that a form can list them.

    Of pairs, they are the values of the first half.
    """

    values: Callable[[World], Iterable[str]]


ALanguage = Annotated[locales.LanguageCode, Offering(lambda world: locales.codes())]


def _parts_of(annotation: object) -> Iterator[object]:
    """A type, and every type, container and marker in it, however deep."""
    yield from (annotation, get_origin(annotation))
    if get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from _parts_of(argument)


class Parameter:
    """A command's field, as someone who gives the command sees it."""

    def __init__(self, name: str, field: FieldInfo, label: str | None = None) -> None:
        self.name, self.flag, self.label = name, flag_of(name), label or common_label(name)
        self.description = field.description or ""
        self.required = field.is_required()
        self.default = None if self.required else field.get_default(call_default_factory=True)
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        self.is_asked_for = not extra.get("readOnly")
        self.is_file = "contentMediaType" in extra
        self.is_command = "x-command" in extra
        self.variable = str(extra.get("x-variable", "")) or None
        self.placeholder = str(extra.get("x-placeholder", ""))

        parts = [*_parts_of(field.annotation), *field.metadata]
        self.several = any(part is Sequence or part is list for part in parts)
        self.is_pair = self.several and tuple in parts
        self.refers_to = next((part.noun for part in parts if isinstance(part, Referring)), None)
        self.offering = next((part for part in parts if isinstance(part, Offering)), None)
        literals = (part for part in parts if get_origin(part) is Literal)
        self.choices: list[str] = [choice for each in literals for choice in get_args(each)]
        self.is_adjustable = any(isinstance(part, Adjusts) for part in parts)
        is_text = self.is_pair or self.refers_to or (str in parts and not self.is_adjustable)
        plain = () if is_text else (bool, int, float, Path)
        # The type of one value. A pair and a name are text.
        self.type: type = next((kind for kind in plain if kind in parts), str)
        self._parts = parts

    @cached_property
    def takes_a_number(self) -> bool:
        """Of a pair: whether its second half does."""
        if self.is_adjustable or not self.is_pair:
            return self.is_adjustable or self.type in (int, float)
        pair = next(part for part in self._parts if get_origin(part) is tuple)
        half = list(_parts_of(get_args(pair)[-1]))
        return str not in half and (int in half or float in half)

    @cached_property
    def is_bonus(self) -> bool:
        """Whether "+1" can only mean 1. It does for any signed number that takes no adjustment."""
        marks = (mark for part in self._parts for mark in getattr(part, "metadata", [part]))
        is_signed = not any(getattr(mark, "ge", -1) >= 0 for mark in marks)
        is_marked = any(isinstance(part, Bonus) for part in self._parts)
        return is_marked or (is_signed and not self.is_adjustable)


class Declared(Model):
    """Something that is asked for by flags or by a form, which are both made from its fields."""

    model_config = WHOLE_TEXT

    # Its words on the command line.
    kind: ClassVar[str]
    # The fields that are arguments rather than flags.
    positional: ClassVar[tuple[str, ...]] = ()
    # Groups of fields. Exactly one of each group must be given.
    one_of: ClassVar[tuple[tuple[str, ...], ...]] = ()
    # The fields that a form shows beside those that it needs. It folds the rest away.
    usual: ClassVar[tuple[str, ...] | None] = None
    # What a form calls a field, where its name is not what a GM would say.
    labels: ClassVar[Mapping[str, str]] = {}

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        """The fields that someone gives, by name: its arguments first, and then its flags."""
        names = dict.fromkeys([*cls.positional, *cls.model_fields])
        every = (Parameter(name, cls.model_fields[name], cls.labels.get(name)) for name in names)
        return {each.name: each for each in every if each.is_asked_for}

    @classmethod
    @cache
    def seldom_given(cls) -> frozenset[str]:
        """The fields that a form folds away. With no `usual`, the first few are taken for it."""
        every = {name: it for name, it in cls.parameters().items() if name != TELL}
        needed = {*cls.positional, *chain(*cls.one_of)}
        optional = [name for name, it in every.items() if not (it.required or name in needed)]
        room = max(0, _FEW_FIELDS - len(every) + len(optional))
        rest = frozenset(optional).difference(optional[:room] if cls.usual is None else cls.usual)
        # A fold takes as much room as one field.
        return rest if len(rest) > 1 else frozenset()

    @classmethod
    def summary(cls) -> str:
        """What it does: its docstring."""
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def _nameable(cls) -> Iterable[str]:
        return cls.parameters()

    @classmethod
    def _field_list(cls) -> str:
        return listed(flag_of(name) for name in cls._nameable())

    @classmethod
    def field_named(cls, flag: str) -> str:
        fields = {flag_of(name): name for name in cls._nameable()}
        if not (field := fields.get(flag_of(flag.strip().lower().lstrip("-")))):
            raise unknown(
                say("{kind} field", cls.kind),
                flag,
                fields,
                say("It has {field_list}.", cls._field_list()),
            )
        return field

    @classmethod
    def form_schema(cls) -> dict[str, Any]:
        """The JSON Schema of the fields that someone gives."""
        schema, parameters = (
            cls.model_json_schema(schema_generator=BoundsAsSchema),
            cls.parameters(),
        )
        properties = {
            name.rstrip("_"): schema["properties"][name]
            | ({"x-refers-to": parameter.refers_to} if parameter.refers_to else {})
            for name, parameter in parameters.items()
        }
        required = [name.rstrip("_") for name in schema.get("required", ())]
        return schema | {"title": cls.kind, "properties": properties, "required": required}

    @classmethod
    def choice_fault(cls, fields: Mapping[str, Any]) -> str | None:
        """What is wrong, unless these fields have exactly one of each group in `one_of`."""
        for group in cls.one_of:
            if sum(fields.get(name) is not None for name in group) != 1:
                spelt = (n.upper() if n in cls.positional else f"--{flag_of(n)}" for n in group)
                return say("Give exactly one of {spelt}.", listed(spelt))
        return None


class BoundsAsSchema(GenerateJsonSchema):
    """After a validator, Pydantic leaves a number's bounds under its own names for them."""

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        names = {"ge": "minimum", "le": "maximum"}
        return {names.get(key, key): each for key, each in super().generate_inner(schema).items()}
