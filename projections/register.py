"""Things with names, and finding them by name or id."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, ClassVar, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from ledger.values.errors import NotFound, Refused, unknown
from ledger.values.messages import in_context, listed, say
from ledger.values.names import folded, slug


@dataclass(slots=True, kw_only=True)
class Thing:
    noun: ClassVar[str]

    id: int
    name: str
    # Made of its first name, so it is the same on every line that has this thing. Dice use it.
    key: str = ""
    # How it left the campaign, such as "disbanded". Its name is then free again.
    gone: str | None = None

    @property
    def first_name(self) -> str:
        """As its key has it, less the count that tells namesakes apart."""
        return re.sub("~[0-9]+$", "", self.key)


T = TypeVar("T", bound=Thing)


def _told(noun: str) -> str:
    return in_context("thing", noun)


class UnknownId(NotFound):
    def __init__(self, noun: str, id: int) -> None:
        super().__init__(say("There is no {noun} with the id {id} at this point.", _told(noun), id))
        self.noun, self.id = noun, id

    def by_name(self, names: Mapping[int, str]) -> NotFound:
        """For whoever knows the thing from another line."""
        name = names.get(self.id)
        return (
            NotFound(say('There is no {noun} "{name}" at this point.', _told(self.noun), name))
            if name
            else self
        )


class Register(dict[int, T]):
    """Every thing of one kind that there has been, by id, in the order they came."""

    def __init__(self, kind: type[T], things: dict[int, T] | None = None) -> None:
        super().__init__(things or {})
        self.kind, self.noun = kind, kind.noun

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        (kind,) = get_args(source)
        things = core_schema.dict_schema(core_schema.int_schema(), handler.generate_schema(kind))
        return core_schema.no_info_after_validator_function(lambda read: cls(kind, read), things)

    @cached_property
    def _by_name(self) -> dict[str, list[T]]:
        """Players may give their own things a name that another's has in secret."""
        namesakes: dict[str, list[T]] = {}
        for thing in self.present():
            namesakes.setdefault(folded(thing.name), []).append(thing)
        return namesakes

    @cached_property
    def _keys(self) -> set[str]:
        return {thing.key for thing in self.values()}

    def present(self) -> Iterator[T]:
        return (thing for thing in self.values() if not thing.gone)

    def named(self, name: str) -> T | None:
        """Of several, the oldest."""
        namesakes = self._by_name.get(folded(name))
        return namesakes[0] if namesakes else None

    def reference_to(self, thing: T) -> str:
        """Its name, or NAME~N for the Nth of several that share one."""
        ids = [each.id for each in self._by_name.get(folded(thing.name), ())]
        shared = len(ids) > 1 and thing.id in ids
        return f"{thing.name}~{ids.index(thing.id) + 1}" if shared else thing.name

    def ever(self, reference: int | str) -> T:
        """By id, whether present or gone; by name, only if present."""
        if isinstance(reference, int):
            if reference not in self:
                raise UnknownId(self.noun, reference)
            return self[reference]
        if namesakes := self._by_name.get(folded(reference)):
            if len(namesakes) > 1:
                each = listed((f'"{self.reference_to(thing)}"' for thing in namesakes), "or")
                raise Refused(
                    say(
                        'More than one {noun} is named "{reference}".', _told(self.noun), reference
                    ),
                    say("Write {item}.", each),
                )
            return namesakes[0]
        for thing in self._by_name.get(folded(reference.rpartition("~")[0]), ()):
            if folded(self.reference_to(thing)) == folded(reference):
                return thing
        for thing in reversed(self.values()):
            if folded(thing.name) == folded(reference):
                raise NotFound(
                    say("{thing} was {gone}.", thing.name, thing.gone),
                    say("Its id is {id}.", thing.id),
                )
        raise unknown(_told(self.noun), reference, (thing.name for thing in self.present()))

    def in_a_file(self, name: str) -> T:
        """A file's text is kept as it was, so a mended name still finds its thing."""
        mended = (thing for thing in self.present() if thing.first_name == slug(name))
        return (None if self.named(name) else next(mended, None)) or self.find(name)

    def latest(self, reference: int | str) -> T:
        """Like `ever`, but a name also finds the last one to have had it."""
        if isinstance(reference, str) and not self.named(reference):
            for thing in reversed(self.values()):
                if folded(thing.name) == folded(reference):
                    return thing
        return self.ever(reference)

    def find(self, reference: int | str) -> T:
        thing = self.ever(reference)
        if thing.gone:
            raise Refused(say("{thing} was {gone}.", thing.name, thing.gone))
        return thing

    def require_free(self, name: str) -> None:
        if thing := self.named(name):
            raise Refused(
                say('The {noun} "{thing}" exists already.', _told(self.noun), thing.name),
                say("Choose another name."),
            )

    def add(self, thing: T) -> None:
        first = thing.key or slug(thing.name)
        keys = (first if nth == 1 else f"{first}~{nth}" for nth in count(1))
        thing.key = next(key for key in keys if key not in self._keys)
        self._keys.add(thing.key)
        self._by_name.setdefault(folded(thing.name), []).append(thing)
        self[thing.id] = thing

    def rename(self, thing: T, name: str) -> None:
        self._forget_name(thing)
        thing.name = name
        self._by_name.setdefault(folded(name), []).append(thing)

    def retire(self, thing: T, how: str) -> None:
        self._forget_name(thing)
        thing.gone = how

    def _forget_name(self, thing: T) -> None:
        namesakes = self._by_name.get(folded(thing.name), [])
        namesakes[:] = [each for each in namesakes if each is not thing]
