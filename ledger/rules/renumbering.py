"""Giving the things in a command or an event other ids, as a merge of two timelines must."""

from typing import Any, TypeVar

from pydantic import BaseModel

from ledger.events.realm import ArmyMoved
from ledger.events.units import UnitTransferred
from ledger.rules.command import Command
from ledger.rules.milestones import MarkCorrection
from ledger.rules.references import Swap
from ledger.rules.rosters import ImportRoster

M = TypeVar("M", bound=BaseModel)

# A command declares its references. In an event or an order, these names hold ids, and so do
# all keys that are numbers.
_ONE_OR_SEVERAL = frozenset(
    """
    about allies army attached attacked_by battle blockading borders captor ceded character
    commander engaged faction factions first former_owner general heroes holder inspired into
    invader lent_to mage makes obligation other owner parties payer piece pirating place
    player port ports region regions route seas soldier_of striker target targets tense thing
    touched trainers troops unit units who winner
    """.split()  # noqa: SIM905
)
# As single numbers these are head counts.
_ONLY_SEVERAL = frozenset(("attackers", "defenders", "recovered"))


def _swapped(value: Any, swap: Swap, field: str, inner: bool = False) -> Any:
    if isinstance(value, BaseModel):
        return with_ids_swapped(value, swap)
    if isinstance(value, tuple | list):
        return type(value)(_swapped(each, swap, field, True) for each in value)
    if isinstance(value, dict):
        return {
            swap(key) if type(key) is int else key: _swapped(each, swap, field)
            for key, each in value.items()
        }
    is_id = field in _ONE_OR_SEVERAL or (inner and field in _ONLY_SEVERAL)
    return swap(value) if is_id and type(value) is int else value


def with_ids_swapped(model: M, swap: Swap) -> M:
    """For an event, or any other model that does not declare its references."""
    fields = {name: _swapped(value, swap, name) for name, value in model}
    # In any other event, what is `left` is a count.
    if isinstance(model, ArmyMoved | UnitTransferred):
        fields["left"] = swap(model.left)
    return model.model_copy(update=fields)


def _undeclared(value: Any, swap: Swap) -> Any:
    if isinstance(value, BaseModel) and not isinstance(value, Command):
        return with_ids_swapped(value, swap)
    if isinstance(value, tuple | list):
        return type(value)(_undeclared(each, swap) for each in value)
    return value


def renumbered(command: Command, swap: Swap) -> Command:
    """`swap` is asked about every id that the command makes or refers to."""
    if isinstance(command, MarkCorrection):
        return with_ids_swapped(command, swap)
    command = command.model_validate(command.model_dump(), context=swap)
    fields = {name: _undeclared(value, swap) for name, value in command}
    if isinstance(command, ImportRoster) and command.rows:
        at = command.columns.index("faction")
        fields["rows"] = [
            (*row[:at], _swapped(row[at], swap, "faction"), *row[at + 1 :]) for row in command.rows
        ]
        units = [swap(command.first_id + nth) for nth in range(len(command.rows))]
        fields["first_id"] = units[0]
    return command.model_copy(update=fields)


def noting(found: list[int]) -> Swap:
    """A swap that changes nothing, and adds each id that it is asked about to a list."""

    def note(id: int) -> int:
        found.append(id)
        return id

    return note


def ids_in(command: Command) -> list[int]:
    found: list[int] = []
    renumbered(command, noting(found))
    return list(dict.fromkeys(filter(None, found)))
