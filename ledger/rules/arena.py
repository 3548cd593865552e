"""An open battle with its dice, as a system's rules handle it."""

from typing import Any, Generic, TypeVar

from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model
from projections.world import Battle, World

F = TypeVar("F", bound=Model)


class Arena(Generic[F]):
    # How each unit stands.
    figures: dict[int, F]

    def __init__(self, world: World, battle: Battle, dice: Dice | None) -> None:
        self.world, self.battle, self.dice = world, battle, dice or Dice("", {})
        self.rules, self.names = world.house_rules, world.names

    def stamp(self, **more: Any) -> dict[str, Any]:
        """The fields of one of its events."""
        return {"day": self.world.day, "battle": self.battle.id, **more}

    def key(self, *parts: object) -> str:
        return "/".join(map(str, ("battle", self.battle.key, *parts)))

    def key_of(self, thing: int) -> str:
        return (self.world.units.get(thing) or self.world.characters[thing]).key

    def changed(self, unit: int, **changes: Any) -> dict[int, F]:
        return {unit: self.figures[unit].model_copy(update=changes)}

    def taking_part(self, reference: int | str) -> int:
        unit = self.world.units.find(reference)
        if unit.id not in self.figures:
            raise Refused(say("{unit} is not in {battle}.", unit.name, self.battle.name))
        return unit.id
