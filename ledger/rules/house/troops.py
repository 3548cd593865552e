"""The book's troop types: checking their sections, and who may raise them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ledger.events.house import BookType
from ledger.rules.house.outline import TypeSection
from ledger.rules.upkeep.formulas import TROOP_TYPES
from ledger.values.errors import Refused, unknown
from ledger.values.messages import listed, say
from ledger.values.names import folded
from projections.book_types import BOOK_TYPES
from projections.world import World

if TYPE_CHECKING:
    from ledger.rules.house.reading import Reader


def types_in(reader: Reader, sections: Mapping[str, TypeSection]) -> dict[str, BookType]:
    """By the folded name."""
    types: dict[str, BookType] = {}
    for name, section in sections.items():
        with reader.at(("types", name)):
            if folded(name) in (*TROOP_TYPES, "garrison", *types):
                raise Refused(say('There is a troop type "{name}" already.', name))
            # An order sheet could not name it.
            if not name[0].isalpha() or set(name) & set(",;:=>"):
                raise Refused(say("A type's name begins with a letter, and has none of , ; : = >"))
        with reader.at(("types", name, "like")):
            if section.like not in TROOP_TYPES:
                advice = say("Choose {known}.", listed(TROOP_TYPES, "or"))
                raise unknown(say("troop type"), section.like, TROOP_TYPES, advice)
        reader.names.update(section.raised_by)
        types[folded(name)] = BookType(name=name, **section.model_dump())
    return types


def left_behind(world: World, types: Mapping[str, BookType]) -> tuple[BookType, ...]:
    """The types in force that a new book lacks, for the units that still have them."""
    in_use = {folded(unit.type) for unit in world.units.present()} - types.keys()
    earlier = BOOK_TYPES(world.house_rules)
    return tuple(
        each.model_copy(update={"raised_by": ()}) for key, each in earlier.items() if key in in_use
    )


def unknown_raisers(world: World) -> Iterator[str]:
    """No fault of the book, since a faction may be founded after it."""
    named = world.book.named if world.book else {}
    for troops in BOOK_TYPES(world.house_rules).values():
        for name in troops.raised_by:
            if not any(each in world.factions for each in named.get(folded(name), ())):
                yield say('There is no faction "{name}" yet to raise {troops}.', name, troops.name)
