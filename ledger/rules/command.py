"""What all game commands have in common."""

import shlex
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from ledger.events.base import Event
from ledger.rules.fields import BoundsAsSchema, Declared, Parameter, flag_of
from ledger.rules.references import Binding, Naming
from ledger.values.dice import Dice
from ledger.values.errors import Refused, unknown
from ledger.values.model import validated
from ledger.values.names import folded
from ledger.values.stored import Stored
from ledger.values.wording import listed
from projections.world import World

Events = Iterator[Event]
# What an answer says besides its events, by JSON key. "warnings" is a list of sentences.
Remarks = dict[str, Any]
Changes = Sequence[tuple[str, str]]


class Command(Stored, Declared):
    """What someone asked for. `kind` and the fields are spelt as on the command line."""

    # Whether the fields that are no arguments are written FIELD=VALUE.
    assigns: ClassVar[bool] = False
    # Whether its answer says where its battle then stands.
    plays_a_battle: ClassVar[bool] = False
    # Whether only Warledger itself gives it.
    internal: ClassVar[bool] = False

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
                return f"Give exactly one of {listed(spelt)}."
        return None

    @abstractmethod
    def decide(self, world: World, dice: Dice) -> Events:
        """The events that follow, or a refusal.

        The caller folds each event into `world` before it takes the next, so a rule sees
        the results of its own earlier events and never changes the world itself.
        """

    def bound(self, binding: Binding) -> Self:
        """The command with ids for names, ready to be decided."""
        return validated(type(self), self.model_dump(), binding)

    def as_kept(self, world: World) -> Self:
        """The command as its entry keeps it, given the world that it led to."""
        return self

    def remarks(self, world: World) -> Remarks:
        """What the GM should know besides the events, given the world that it led to."""
        return {}

    def size(self, world: World) -> int:
        """About how many events to expect, where that can be many."""
        return 0

    def named(self, world: World) -> Self:
        return self.model_validate(self.model_dump(), context=Naming(world, world.last_id))

    def given(self) -> dict[str, Any]:
        """The flags that differ from their defaults."""
        fields = self.model_dump(exclude={"id", *self.positional}, exclude_defaults=True)
        return {flag_of(name): value for name, value in fields.items()}

    def ruled(self) -> dict[str, str]:
        """The FIELD=VALUE pairs of a ruling, of which there must be some."""
        if not (given := self.given()):
            raise Refused(f"Give at least one FIELD=VALUE. The fields are {self._field_list()}.")
        return {field: ", ".join(_words(value)) or "none" for field, value in given.items()}

    def spelt(self) -> str:
        """The command as it could be typed."""
        arguments = (getattr(self, field) for field in self.positional)
        words = [word for value in arguments if value is not None for word in _words(value)]
        for flag, value in self.given().items():
            if self.assigns:
                words += (f"{flag}={word}" for word in _words(value))
            elif value is True:
                words.append(f"--{flag}")
            else:
                words += (part for word in _words(value) for part in (f"--{flag}", word))
        return " ".join([self.kind, *map(quoted, words)])

    @classmethod
    def _field_list(cls) -> str:
        return listed(flag_of(name) for name in cls.model_fields if name != "id")

    @classmethod
    def field_named(cls, flag: str) -> str:
        fields = {flag_of(name): name for name in cls.model_fields if name != "id"}
        if not (field := fields.get(flag_of(flag.strip().lower().lstrip("-")))):
            raise unknown(f"{cls.kind} field", flag, fields, f"It has {cls._field_list()}.")
        return field

    @classmethod
    def from_text(cls, fields: Mapping[str, Any], changes: Changes) -> Self:
        """A command from fields, with FIELD=VALUE changes laid over them.

        An empty value puts a field back to its default. A repeated flag takes all the values
        given for it, except that NAME=VALUE pairs replace only the pair of that name. One of a
        group in `one_of` takes the place of the others.
        """
        merged = dict(fields)
        restarted: set[str] = set()
        changed: set[str] = set()
        for flag, text in changes:
            field = cls.field_named(flag)
            parameter = Parameter(field, cls.model_fields[field])
            for group in (group for group in cls.one_of if field in group and text):
                merged = {k: v for k, v in merged.items() if k not in group or k in changed}
            changed.add(field)
            if not text:
                merged.pop(field, None)
            elif parameter.is_pair:
                merged[field] = _with_pair(merged.get(field, ()), text)
            elif parameter.several:
                merged[field] = [*(merged[field] if field in restarted else ()), text]
                restarted.add(field)
            else:
                merged[field] = text
        return validated(cls, merged)

    def amendable(self) -> Changes | None:
        """For a command whose `amended` takes other names than its fields: each, with its value."""
        return None

    def amended(self, world: World, changes: Changes) -> Self:
        """The command as it should have been given in this world."""
        return self.from_text(self.named(world).model_dump(), changes)


def split_pair(text: str, form: str) -> tuple[str, str]:
    """NAME=VALUE, where the name may itself hold an equals sign."""
    name, equals, value = text.rpartition("=")
    if not equals or not name.strip():
        raise Refused(f'Write {form}, not "{text}".')
    return name.strip(), value.strip()


def _with_pair(pairs: Sequence[tuple[Any, Any]], text: str) -> list[tuple[Any, Any]]:
    name, value = split_pair(text, "FIELD=NAME=VALUE")
    by_name = {folded(str(pair[0])): pair for pair in pairs} | {folded(name): (name, value)}
    return [pair for pair in by_name.values() if pair[1] != ""]


def _words(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [
            "=".join(_words(item)) if isinstance(item, list | tuple) else _words(item)[0]
            for item in value
        ]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [str(value).removesuffix(".0") if isinstance(value, float) else str(value)]


def quoted(word: str) -> str:
    if word and not any(mark in word for mark in " '\"#"):
        return word
    return shlex.quote(word) if '"' in word else f'"{word}"'
