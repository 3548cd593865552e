"""What all game commands have in common."""

import shlex
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from ledger.events.base import Event
from ledger.rules.fields import TELL, Declared, Parameter, added, filled_in, flag_of
from ledger.rules.references import Binding, Naming
from ledger.values.adjustments import assignment, bare_plus, is_adjustment, with_sign_moved
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.ids import Id, Swap, noting, with_ids_swapped
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.names import Note, folded
from ledger.values.stored import Stored
from projections.world import World

Events = Iterator[Event]
# What an answer says besides its events, by JSON key. "warnings" is a list of sentences.
Remarks = dict[str, Any]
Changes = Sequence[tuple[str, str]]
_OUR_OWN = ("id", "first_keys")


class Command(Stored, Declared):
    """What someone asked for. `kind` and the fields are spelt as on the command line."""

    # Whether the fields that are no arguments are written FIELD=VALUE.
    assigns: ClassVar[bool] = False
    # Whether its answer says where its battle then stands.
    plays_a_battle: ClassVar[bool] = False
    # Whether it may take the place of the sheet that a player has sent.
    replaces_a_sheet: ClassVar[bool] = False
    # Whether anything can follow from it at once, so that the games must look the world over.
    has_consequences: ClassVar[bool] = True
    # Whether only Warledger itself gives it.
    internal: ClassVar[bool] = False

    first_keys: Annotated[
        dict[Id, str] | None,
        filled_in("The keys of what it makes, where a correction has mended their names."),
        Field(exclude_if=lambda keys: keys is None),
    ] = None

    tell: Annotated[
        Note | None,
        added(
            "Words for those it happens to, in reports and beside figures.",
            "TEXT",
        ),
    ] = None

    @classmethod
    @cache
    def parameters(cls) -> dict[str, Parameter]:
        """What every command has comes last."""
        own = dict(super().parameters())
        own[TELL] = own.pop(TELL)
        return own

    def telling(self, words: str | None) -> Self:
        """No rule sees a command's words, so the engine takes them off and puts them back."""
        return self if words == self.tell else self.model_copy(update={TELL: words})

    @abstractmethod
    def decide(self, world: World, dice: Dice) -> Events:
        """The events that follow, or a refusal.

        The caller folds each event into `world` before it takes the next, so a rule sees
        the results of its own earlier events and never changes the world itself.
        """

    @staticmethod
    def may_hold(model: type["Command"]) -> bool:
        """For one with a field of commands: whether its form offers this one."""
        return not model.internal

    @classmethod
    def held_so_far(cls, world: World, given: Mapping[str, str]) -> Iterable["Command"]:
        """For the same: the commands of an earlier one, which one with these fields replaces."""
        return ()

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

    def renumbered(self, swap: Swap) -> Self:
        """`swap` is asked about every id that the command makes or refers to."""
        return with_ids_swapped(self, swap)

    def ids(self) -> list[int]:
        found: list[int] = []
        self.renumbered(noting(found))
        return list(dict.fromkeys(filter(None, found)))

    @property
    def sets_values(self) -> bool:
        """Whether it is a ruling on the first thing that it names, whatever that had before."""
        return self.assigns

    def given(self) -> dict[str, Any]:
        """The flags that differ from their defaults."""
        fields = self.model_dump(exclude={*_OUR_OWN, TELL, *self.positional}, exclude_defaults=True)
        return {flag_of(name): value for name, value in fields.items()}

    def ruled(self) -> dict[str, str]:
        """The FIELD=VALUE pairs of a ruling, of which there must be some."""
        if not (given := self.given()):
            raise Refused(
                say("Give at least one FIELD=VALUE."),
                say("The fields are {field_list}.", self._field_list()),
            )
        return {field: ", ".join(_words(value)) or "none" for field, value in given.items()}

    def spelt(self) -> str:
        """The command as it could be typed."""
        own = self.spelt_without_tell()
        return f"{own} --{TELL} {quoted(self.tell)}" if self.tell else own

    def spelt_without_tell(self) -> str:
        arguments = (getattr(self, field) for field in self.positional)
        words = [word for value in arguments if value is not None for word in _words(value)]
        for flag, value in self.given().items():
            if self.assigns:
                words += (assignment(flag, word) for word in _words(value))
            elif value is True:
                words.append(f"--{flag}")
            else:
                words += (part for word in _words(value) for part in (f"--{flag}", word))
        return " ".join([self.kind, *map(quoted, words)])

    @classmethod
    def _nameable(cls) -> Iterable[str]:
        return [*(name for name in cls.model_fields if name not in (*_OUR_OWN, TELL)), TELL]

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
        for flag, text in (with_sign_moved(*change) for change in changes):
            field = cls.field_named(flag)
            parameter = Parameter(field, cls.model_fields[field])
            require_plain(parameter, text)
            if field in changed and is_adjustment(merged.get(field)) | is_adjustment(text):
                raise Refused(
                    say("{flag} is given twice.", parameter.flag.capitalize()),
                    say("Give one change."),
                )
            for group in (group for group in cls.one_of if field in group and text):
                merged = {k: v for k, v in merged.items() if k not in group or k in changed}
            changed.add(field)
            if not text:
                merged.pop(field, None)
            elif parameter.is_pair:
                merged[field] = _with_pair(parameter, merged.get(field, ()), text)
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


def bound(command: Command, binding: Binding) -> Command:
    """With its words, which a command's own `bound` need not keep."""
    return command.telling(None).bound(binding).telling(command.tell)


def as_kept(command: Command, world: World) -> Command:
    return command.as_kept(world).telling(command.tell)


def amended(command: Command, world: World, changes: Changes) -> Command:
    """Its words are changed alike for every command, even one that has its own `amended`."""
    words = [text for field, text in changes if field.lstrip("-") == TELL]
    others = [(field, text) for field, text in changes if field.lstrip("-") != TELL]
    new = command.amended(world, others) if others else command
    if not words:
        return new.telling(command.tell)
    return new.telling(validated(_Words, {TELL: words[-1] or None}).tell)


class _Words(Model):
    tell: Note | None


def assignments(texts: Iterable[str]) -> list[tuple[str, str]]:
    """FIELD=VALUE, where the value may itself hold an equals sign."""
    pairs = [text.partition("=") for text in texts]
    for field, equals, value in pairs:
        if not (field and equals):
            raise Refused(
                say('Write FIELD=VALUE, not "{field}{equals}{value}".', field, equals, value)
            )
    return [(field, value) for field, _, value in pairs]


def split_pair(text: str, form: str) -> tuple[str, str]:
    """NAME=VALUE, where the name may itself hold an equals sign."""
    name, equals, value = text.rpartition("=")
    if not equals or not name.strip():
        raise Refused(say('Write {form}, not "{text}".', form, text))
    return name.strip(), value.strip()


def require_plain(parameter: Parameter, text: str) -> None:
    """For a field that takes no adjustment, refuse what looks like one."""
    is_a_figure = parameter.type in (int, float) and not parameter.is_adjustable
    if is_adjustment(text) and not parameter.is_adjustable:
        raise Refused(
            say("{flag} cannot be added to here.", parameter.flag.capitalize()),
            say("Give it in full."),
        )
    if is_a_figure and bare_plus(text) and not parameter.is_bonus:
        raise Refused(
            say('"{text}" could mean two things.', text),
            say("Give {flag} in full, with no sign.", parameter.flag),
        )


def _with_pair(
    parameter: Parameter, pairs: Sequence[tuple[Any, Any]], text: str
) -> list[tuple[Any, Any]]:
    name, value = split_pair(text, "FIELD=NAME=VALUE")
    if parameter.is_adjustable:
        name, value = with_sign_moved(name, value)
    by_name = {folded(str(pair[0])): pair for pair in pairs} | {folded(name): (name, value)}
    return [pair for pair in by_name.values() if pair[1] != ""]


def _words(value: object) -> list[str]:
    if isinstance(value, list | tuple):
        return [
            reduce(assignment, _words(item)) if isinstance(item, list | tuple) else _words(item)[0]
            for item in value
        ]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [str(value).removesuffix(".0") if isinstance(value, float) else str(value)]


def quoted(word: str) -> str:
    """A word as it is typed on a command line."""
    if word and not any(mark in word for mark in " '\"#"):
        return word
    return shlex.quote(word) if '"' in word else f'"{word}"'
