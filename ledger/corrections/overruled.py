"""Later rulings that set a value, so that a change to the past stops at them."""

from dataclasses import dataclass
from typing import Any

from ledger.engine.reading import LogReader, Point
from ledger.engine.worlds import Worlds
from ledger.questions.past.traces import values_of
from ledger.store.rows import Entry
from ledger.values.progress import silent
from projections.world import World

_OF_A_UNIT = (
    *("men", "wounded", "skill", "strength", "drill", "morale", "weapon", "defence_modifier"),
    *("armour", "condition", "kit_price", "mount", "type", "payroll"),
)
_OF_A_FACTION = ("treasury", "income", "payroll")


@dataclass(frozen=True, kw_only=True)
class OverrulingEntry:
    # Its number on the new line, and on the one that it came from.
    entry: int
    was_entry: int
    command: str
    # The values that differed before it, and do not after it.
    fields: list[str]


def ruled_values(world: World, thing: int) -> dict[str, Any]:
    """Those of its values that a ruling can set."""
    if unit := world.units.get(thing):
        profiles = {f"{game}.{k}": v for game, own in unit.sheets.items() for k, v in own.items()}
        own = {field: getattr(unit, field) for field in _OF_A_UNIT}
        return own | profiles | world.field_values.get(thing, {})
    own = (
        {field: getattr(world.factions[thing], field) for field in _OF_A_FACTION}
        if thing in world.factions
        else {}
    )
    return values_of(world, thing) | own


class FirstTellings:
    """What a ruling met, and what it left, on the line that it comes from."""

    def __init__(self, reader: LogReader) -> None:
        self._reader = reader
        # One for each line, so that each is folded only once.
        self._worlds: dict[object, Worlds] = {}

    def swallowed(
        self, line: object, entry: Entry, before: dict[str, Any], after: dict[str, Any]
    ) -> list[str]:
        """`before` and `after` are the values of the ruling's thing on the new line."""
        worlds = self._worlds.setdefault(line, Worlds(self._reader, silent))
        thing = self._reader.command_of(entry).ids()[0]
        then_before, then_after = (
            ruled_values(worlds.at(Point.after(each)), thing)
            for each in (self._reader.log.entry(entry.parent or 0), entry)
        )
        return [
            field
            for field, value in after.items()
            if then_before.get(field) != before.get(field) and then_after.get(field) == value
        ]
