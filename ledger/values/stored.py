"""Models that go into the log, and how their older versions come back out."""

import inspect
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from types import GenericAlias, ModuleType
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, TypeAdapter

from ledger.values.errors import Damaged, Refused
from ledger.values.messages import say
from ledger.values.model import M, Model
from ledger.values.stored_messages import STORING

Upcaster = Callable[[dict[str, Any]], dict[str, Any]]
_SLOTS = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
_put_fields, _put_given, _put_extra, _put_private = (vars(BaseModel)[it].__set__ for it in _SLOTS)


@cache
def _every_field(model: type[Model]) -> set[str]:
    model.model_rebuild()
    return set(model.model_fields)


class Stored(Model):
    kind: ClassVar[str]
    # The first lifts version 1 to 2, the second 2 to 3, and so on.
    upcasters: ClassVar[tuple[Upcaster, ...]] = ()
    stored_version: ClassVar[int] = 1

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.stored_version = len(cls.upcasters) + 1

    @classmethod
    def unchecked(cls, **fields: object) -> Self:
        """Of every field, in order. It is checked only when it is written, and read back.

        It fills Pydantic's private slots, in half the time of validating, for the few types that
        most events are of. The public `model_construct` is slower than validating.
        """
        made = object.__new__(cls)
        _put_fields(made, fields)
        _put_given(made, _every_field(cls))
        _put_extra(made, None)
        _put_private(made, None)
        return made

    @classmethod
    def texts_of(cls, run: Iterable[Self]) -> Iterator[str]:
        """Every default is written out, so that no later release can change it."""
        to_json = partial(cls.__pydantic_serializer__.to_json, exclude_none=True, context=STORING)
        return map(bytes.decode, map(to_json, run))

    def encoded(self) -> str:
        return next(self.texts_of([self]))


S = TypeVar("S", bound=Stored)
# What reading a stored text raises when it is not what was written.
_UNREADABLE = (LookupError, TypeError, ValueError)
_WORTH_JOINING = 16
_shape, _text = itemgetter(-3, -2), itemgetter(-1)


def _upcast(model: type[S], version: int, text: str) -> S:
    fields = json.loads(text)
    for upcast in model.upcasters[version - 1 :]:
        fields = upcast(fields)
    return model.model_validate(fields)


class UnknownType(Damaged):
    """A stored type that neither the core nor an installed game has."""

    def __init__(self, kind: str) -> None:
        super().__init__(say('a stored "{kind}" cannot be read', kind))
        self.kind = kind


def declared_in(base: type[M], *modules: ModuleType) -> list[type[M]]:
    """Every finished subclass of `base` that these modules define."""
    return [
        member
        for module in modules
        for member in vars(module).values()
        if base in getattr(member, "__mro__", ()) and member.__module__ == module.__name__
        if "kind" in vars(member) and not inspect.isabstract(member)
    ]


class _Readers(dict[tuple[str, int], Callable[[str], S]]):
    """By kind and version. A model's validator is built only when a text of its kind is met."""

    def __init__(self, find: Callable[[str], type[S] | None]) -> None:
        self._find = find

    def __missing__(self, key: tuple[str, int]) -> Callable[[str], S]:
        model, version = self._find(key[0]), key[1]
        if model is None:
            raise UnknownType(key[0])
        if not 1 <= version <= model.stored_version:
            raise KeyError(key)
        model.model_rebuild()
        current = model.__pydantic_validator__.validate_json
        self[key] = current if version == model.stored_version else partial(_upcast, model, version)
        return self[key]


class Catalogue(Generic[S]):
    """Decodes the stored text of a family of models.

    `more` adds some that it does not have yet, and says whether there were any.
    """

    def __init__(
        self, models: Iterable[type[S]] = (), more: Callable[[], bool] = lambda: False
    ) -> None:
        self._models: dict[str, type[S]] = {}
        self._more = more
        self._readers = _Readers(self.get)
        self._list_reader = cache(self._new_list_reader)
        self.add(models)

    def add(self, models: Iterable[type[S]]) -> None:
        for model in models:
            if (other := self._models.setdefault(model.kind, model)) is not model:
                raise Refused(
                    say(
                        'Two stored types are named "{kind}": '
                        "one in {module}, and one in {model_module}.",
                        *(model.kind, other.__module__, model.__module__),
                    ),
                    say("Rename one, or uninstall its game."),
                )

    def get(self, kind: str) -> type[S] | None:
        while kind not in self._models and self._more():
            pass
        return self._models.get(kind)

    def __iter__(self) -> Iterator[type[S]]:
        while self._more():
            pass
        return iter(self._models.values())

    def decode(self, kind: str, version: int, text: str) -> S:
        try:
            return self._readers[kind, version](text)
        except _UNREADABLE as error:
            raise Damaged(say('a stored "{kind}" cannot be read', kind)) from error

    def runs(self, rows: Iterable[Sequence[Any]]) -> Iterator[list[S]]:
        """Rows that end with a kind, a version and a text, decoded as runs of one kind."""
        for (kind, version), run in groupby(rows, _shape):
            yield self.run(kind, version, list(map(_text, run)))

    def run(self, kind: str, version: int, texts: list[str]) -> list[S]:
        """A payday's wages are read quicker as one list. If that fails, one by one says why."""
        if len(texts) >= _WORTH_JOINING:
            with suppress(*_UNREADABLE):
                if (model := self.get(kind)) and version == model.stored_version:
                    run = self._list_reader(kind)(f"[{','.join(texts)}]")
                    if len(run) == len(texts):
                        return run
        return [self.decode(kind, version, text) for text in texts]

    def _new_list_reader(self, kind: str) -> Callable[[str], list[S]]:
        shape: Any = GenericAlias(list, self._models[kind])
        return TypeAdapter(shape).validator.validate_json
