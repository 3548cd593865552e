"""Fields that name a thing. A GM gives names; an entry keeps ids, which no rename can break."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    GetCoreSchemaHandler,
    StrictInt,
    ValidationInfo,
)
from pydantic_core import CoreSchema, core_schema

from ledger.rules.fields import Referring, filled_in
from ledger.values.errors import blaming
from ledger.values.ids import HoldsId, Id
from projections.register import Register
from projections.world import World


@dataclass
class Binding:
    """A validation context that turns names into ids, and gives out new ones."""

    world: World
    last_id: int

    def refer(self, register: Register[Any], reference: int | str) -> int | str:
        found: int = register.ever(reference).id
        return found

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id


class Naming(Binding):
    """A validation context that turns ids back into names."""

    def refer(self, register: Register[Any], reference: int | str) -> int | str:
        thing = register.get(reference) if isinstance(reference, int) else None
        return reference if thing is None else register.reference_to(thing)


def unit_or_character(world: World, reference: int | str) -> Register[Any]:
    """Where a unit and a character share a name, the unit is meant."""
    if isinstance(reference, int):
        return world.characters if reference in world.characters else world.units
    is_character = world.characters.named(reference) and not world.units.named(reference)
    return world.characters if is_character else world.units


@dataclass(frozen=True)
class Refers(Referring, HoldsId):
    """Makes a field name a thing: `Annotated[StrictInt | str, Refers("ship", ships_of)]`."""

    # Where such things are, given the name or the id that is looked for.
    among: Callable[[World, int | str], Register[Any]]

    def _resolve(self, reference: int | str, info: ValidationInfo) -> int | str:
        if isinstance(info.context, Binding):
            with blaming(info.field_name):
                return info.context.refer(self.among(info.context.world, reference), reference)
        return reference

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._resolve, handler(source))


def _allocate(given: int, info: ValidationInfo) -> int:
    return info.context.new_id() if not given and isinstance(info.context, Binding) else given


FactionRef = Annotated[StrictInt | str, Refers("faction", lambda world, _: world.factions)]
CharacterRef = Annotated[StrictInt | str, Refers("character", lambda world, _: world.characters)]
UnitRef = Annotated[StrictInt | str, Refers("unit", lambda world, _: world.units)]
RegionRef = Annotated[StrictInt | str, Refers("region", lambda world, _: world.regions)]
ArmyRef = Annotated[StrictInt | str, Refers("army", lambda world, _: world.armies)]
BattleRef = Annotated[StrictInt | str, Refers("battle", lambda world, _: world.battles)]
ContractRef = Annotated[StrictInt | str, Refers("contract", lambda world, _: world.contracts)]
LoanRef = Annotated[StrictInt | str, Refers("loan", lambda world, _: world.loans)]
UnitOrCharacterRef = Annotated[StrictInt | str, Refers("unit or character", unit_or_character)]

# Left at 0 by whoever gives the command, and filled in when it is bound.
NewId = Annotated[Id, AfterValidator(_allocate), filled_in("The id of what it makes.")]
