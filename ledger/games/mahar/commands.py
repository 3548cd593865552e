"""The commands of a Mahar battle played at the table."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from ledger.games.mahar.battle import MAHAR_BATTLE
from ledger.games.mahar.combat import MaharCombat
from ledger.plugin.battles import TableAction, Thrown
from ledger.plugin.commands import BattleRef, UnitRef, doc
from ledger.plugin.events import Events
from ledger.plugin.values import Dice
from ledger.plugin.world import Battle, World


class _InMahar(TableAction):
    rules = MAHAR_BATTLE
    positional: ClassVar[tuple[str, ...]] = ("unit",)

    @abstractmethod
    def do(self, combat: MaharCombat) -> Events: ...

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        combat = MaharCombat(world, battle, dice, getattr(self, "result", ()))
        yield from self.do(combat)
        combat.trials.require_all_used()


class MaharTurn(_InMahar):
    """Begin the next turn, and roll initiative."""

    kind = "mahar turn"
    positional = ("battle",)

    battle: Annotated[BattleRef | None, doc("Which battle, if several are open.")] = None
    roll: Thrown = []

    def do(self, combat: MaharCombat) -> Events:
        return combat.begin_turn()


class _Tested(_InMahar):
    unit: Annotated[UnitRef, doc("The unit that acts.")]
    roll: Thrown = []
    result: Annotated[
        Sequence[tuple[str, str]],
        doc("A margin, or failure, success or excellent, in place of a roll.", "TEST=RESULT"),
    ] = []

    def actor(self, combat: MaharCombat) -> int:
        return combat.require_turn(combat.taking_part(self.unit))


class MaharMelee(_Tested):
    """Attack in melee. The tests are attack and damage; the enemy's roll is defence."""

    kind = "mahar melee"
    positional = ("unit", "target")

    target: Annotated[UnitRef, doc("The enemy.")]

    def do(self, combat: MaharCombat) -> Events:
        return combat.melee(self.actor(combat), combat.taking_part(self.target))


class MaharShoot(_Tested):
    """Shoot at one unit, or split the fire among several. Each shot's test is attack."""

    kind = "mahar shoot"
    positional = ("unit", "target")

    target: Annotated[Sequence[UnitRef], Field(min_length=1), doc("The enemies.")]

    def do(self, combat: MaharCombat) -> Events:
        return combat.shoot(self.actor(combat), list(map(combat.taking_part, self.target)))


class MaharFlee(_Tested):
    """Take flight. The test is speed."""

    kind = "mahar flee"

    def do(self, combat: MaharCombat) -> Events:
        return combat.flee(self.actor(combat))


class MaharWait(_InMahar):
    """Let a unit's turn pass."""

    kind = "mahar wait"

    unit: Annotated[UnitRef, doc("The unit that waits.")]

    def do(self, combat: MaharCombat) -> Events:
        return combat.wait(combat.require_turn(combat.taking_part(self.unit)))


class MaharTreat(_InMahar):
    """Record that a unit's seriously wounded were treated, and will live."""

    kind = "mahar treat"

    unit: Annotated[UnitRef, doc("The unit whose wounded are treated.")]

    def do(self, combat: MaharCombat) -> Events:
        return combat.treat(combat.taking_part(self.unit))
