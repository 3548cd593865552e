"""What the commands of a battle played at the table have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import AfterValidator

from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.fighting import BattleRules, battle_of
from ledger.values.dice import Dice, TableDice
from ledger.values.errors import Refused
from ledger.values.messages import listed, say
from ledger.values.names import folded, slug
from projections.world import Battle, World


def open_battle(world: World, reference: int | str | None, system: str | None = None) -> Battle:
    """The one named, or else the only one that is open."""
    battles = [world.battles[battle] for battle in world.open_battles]
    if reference is not None:
        # A battle that is over may have had the same name.
        alike = [each for each in battles if folded(each.name) == folded(str(reference))]
        # A correction may have mended the name by which a later entry takes it over.
        alike = alike or [b for b in battles if world.first_keys.get(b.id) == slug(str(reference))]
        is_plain = isinstance(reference, str) and len(alike) == 1
        battles = alike if is_plain else [world.battles.ever(reference)]
        if battles[0].id not in world.open_battles:
            raise Refused(
                say("{battle} is over.", battles[0].name),
                say("{`undo`} or {`rewind`} goes back into it."),
            )
    fitting = [battle for battle in battles if system in (None, battle.system)]
    if battles and not fitting:
        raise Refused(
            say("{battle} is fought by the {system} rules.", battles[0].name, battles[0].system)
        )
    if not fitting:
        raise Refused(say("No battle is open."), say("{`battle begin`} opens one."))
    if len(fitting) > 1:
        raise Refused(
            say("Name the battle: {fitting}.", listed((battle.name for battle in fitting), "or"))
        )
    return fitting[0]


class TableAction(Command):
    """One step of an open battle. The automatic commander then plays on as far as it can."""

    plays_a_battle = True
    rules: ClassVar[BattleRules]
    # Whether physical dice that the step leaves over go to whatever is rolled after it.
    passes_dice_on: ClassVar[bool] = False

    @abstractmethod
    def act(self, world: World, battle: Battle, dice: Dice) -> Events: ...

    def _battle(self, world: World) -> Battle:
        """A unit is in one battle at most, so a command that names one need not name the other."""
        if (reference := getattr(self, "unit", None)) is None:
            return open_battle(world, getattr(self, "battle", None), self.rules.name)
        unit = world.units.find(reference)
        if not (battle := battle_of(world, unit.id)):
            raise Refused(
                say("{unit} is in no open battle.", unit.name), say("{`battle begin`} opens one.")
            )
        return open_battle(world, battle.id, self.rules.name)

    def decide(self, world: World, dice: Dice) -> Events:
        battle, thrown = self._battle(world), TableDice(dice, getattr(self, "roll", ()))
        yield from self.act(world, battle, thrown)
        if not self.passes_dice_on:
            thrown.require_all_used()
        yield from self.rules.fight(world, battle, thrown)
        thrown.require_all_used()


def _gathered(rolls: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """A name that is given twice stands for two rolls, which a correction must find as one pair."""
    totals: dict[str, list[tuple[str, str]]] = {}
    for name, total in rolls:
        totals.setdefault(folded(name), []).append((name, total))
    return [(same[0][0], ",".join(total for _, total in same)) for same in totals.values()]


Thrown = Annotated[
    Sequence[tuple[str, str]],
    AfterValidator(_gathered),
    doc(
        'A physical roll, by a part of its key, such as "attack". A preview shows the keys. '
        "Give several as 4,2.",
        "NAME=TOTAL",
    ),
]
