"""Describing a command's fields. Help, flags, schemas and the reference are made from these."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, get_args, get_origin

from pydantic import Field
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from ledger.values.model import Model
from projections.world import World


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


def _parts_of(annotation: object) -> Iterator[object]:
    """A type, and every type, container and marker in it, however deep."""
    yield from (annotation, get_origin(annotation))
    if get_origin(annotation) is not Literal:
        for argument in get_args(annotation):
            yield from _parts_of(argument)


class Parameter:
    """A command's field, as someone who gives the command sees it."""

    def __init__(self, name: str, field: FieldInfo) -> None:
        self.name, self.flag = name, flag_of(name)
        self.description = field.description or ""
        self.required = field.is_required()
        self.default = None if self.required else field.get_default(call_default_factory=True)
        extra = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        self.is_asked_for = not extra.get("readOnly")
        self.is_file = "contentMediaType" in extra
        self.placeholder = str(extra.get("x-placeholder", ""))

        parts = [*_parts_of(field.annotation), *field.metadata]
        self.several = any(part is Sequence or part is list for part in parts)
        self.is_pair = self.several and tuple in parts
        self.refers_to = next((part.noun for part in parts if isinstance(part, Referring)), None)
        self.offering = next((part for part in parts if isinstance(part, Offering)), None)
        literals = (part for part in parts if get_origin(part) is Literal)
        self.choices: list[str] = [choice for each in literals for choice in get_args(each)]
        plain = () if self.is_pair or self.refers_to else (bool, int, float)
        # The type of one value. A pair and a name are text.
        self.type: type = next((kind for kind in plain if kind in parts), str)


class Declared(Model):
    """Something that is asked for by flags or by a form, which are both made from its fields."""

    # The fields that are arguments rather than flags.
    positional: ClassVar[tuple[str, ...]] = ()
    # Groups of fields. Exactly one of each group must be given.
    one_of: ClassVar[tuple[tuple[str, ...], ...]] = ()

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        """The fields that someone gives, by name: its arguments first, and then its flags."""
        names = dict.fromkeys([*cls.positional, *cls.model_fields])
        every = (Parameter(name, cls.model_fields[name]) for name in names)
        return {each.name: each for each in every if each.is_asked_for}

    @classmethod
    def summary(cls) -> str:
        """What it does: its docstring."""
        return inspect.cleandoc(cls.__doc__ or "")


class BoundsAsSchema(GenerateJsonSchema):
    """After a validator, Pydantic leaves a number's bounds under its own names for them."""

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        names = {"ge": "minimum", "le": "maximum"}
        return {names.get(key, key): each for key, each in super().generate_inner(schema).items()}
