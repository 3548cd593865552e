"""The house book's fields on a thing, as far as a reader may see them."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from ledger.events.house import as_output
from projections.register import Thing
from projections.visibility import Viewer, is_own
from projections.world import World

Values = dict[str, bool | int | float | str]


class HasFields(Protocol):
    @property
    def fields(self) -> Values: ...


def fields_seen(world: World, thing: Thing, viewer: Viewer) -> Values:
    """Of a thing that the reader knows of. A field that is not for them leaves no trace."""
    if not (declared := world.fields_of(thing.noun)):
        return {}
    values, is_theirs = world.field_values.get(thing.id, {}), is_own(viewer, world, thing.id)
    return {
        name: as_output(values.get(name, field.start))
        for name, field in declared.items()
        if viewer.is_gm or field.seen_by == "everyone" or (is_theirs and field.seen_by == "owner")
    }


def label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def labelled(values: Mapping[str, object]) -> dict[str, object]:
    return {label(name): value for name, value in values.items()}


class FieldColumns:
    """What a table of things gains: a column for each field that any of them shows."""

    def __init__(self, sheets: Iterable[HasFields]) -> None:
        self.names = list(dict.fromkeys(name for sheet in sheets for name in sheet.fields))
        self.headings = list(map(label, self.names))

    def of(self, sheet: HasFields) -> list[object]:
        return list(map(sheet.fields.get, self.names))
