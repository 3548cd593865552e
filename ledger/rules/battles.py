"""Beginning, fighting and ending a battle, by whichever game the GM picks."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from ledger.events.battles import SIDES, Side, SidesHandedOver
from ledger.rules.command import Command, Events
from ledger.rules.fields import Offering, doc, flag_of, from_file
from ledger.rules.fighting import Setup, beginning
from ledger.rules.references import BattleRef, CharacterRef, NewId, UnitRef
from ledger.rules.rulebook import Rulebook
from ledger.rules.table import open_battle
from ledger.values import limits
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.names import Name
from projections.world import Battle, Character, World


def _fighting_games(world: World) -> list[str]:
    return [game.name for game in Rulebook.of(world) if game.battles()]


def _profile_fields(world: World) -> list[str]:
    profiles = Rulebook.of(world).profiles.values()
    return sorted({flag_of(field) for profile in profiles for field in profile.model_fields})


class _Opening(Command):
    positional = ("name",)
    plays_a_battle = True

    name: Annotated[Name, doc("The battle's name.")]
    attacker: Annotated[Sequence[UnitRef], doc("Once for each attacker.")] = []
    defender: Annotated[Sequence[UnitRef], doc("Once for each defender.")] = []
    # The one place where the core names a game: this default is released.
    system: Annotated[
        str, Offering(_fighting_games), doc("The game whose rules decide it.", "GAME")
    ] = "gurps"
    # The text of the map file.
    map: Annotated[
        Annotated[str, Field(max_length=limits.MAP_CHARACTERS)] | None,
        from_file("The field, for a game that uses a map."),
    ] = None
    general: Annotated[
        Sequence[tuple[UnitRef, CharacterRef]],
        doc(
            "Who leads a unit. By default, an army's commander leads its largest.", "UNIT=CHARACTER"
        ),
    ] = []
    id: NewId = 0

    def given(self) -> dict[str, Any]:
        return super().given() | ({"map": "(a file)"} if self.map else {})

    def _setup(self, world: World, battle: Battle) -> Setup:
        """Unless told otherwise, an army's commander leads its largest unit."""
        units = [world.units[unit] for unit in battle.attackers + battle.defenders]
        generals: dict[int, Character] = {}
        for unit, reference in self.general:
            led, general = world.units.find(unit), world.characters.find(reference)
            if led not in units:
                raise Refused(f"{general.name} cannot lead {led.name}, which is not in the battle.")
            if general in generals.values() or led.id in generals:
                raise Refused(f"{general.name} can lead one unit of this battle, and leads alone.")
            if general.absence:
                raise Refused(f"{general.name} is {general.absence}.")
            generals[led.id] = general
        for led in sorted(units, key=lambda unit: -unit.men):
            commander = world.characters.get((led.army and world.armies[led.army].commander) or 0)
            if commander and not commander.absence and commander not in generals.values():
                generals.setdefault(led.id, commander)
        return Setup(self.map, generals)

    def opening(self, world: World) -> Events:
        rules = Rulebook.of(world).battle_rules(self.system)
        if (same := world.battles.named(self.name)) and same.id in world.open_battles:
            raise Refused(f"{same.name} is open already. To fight it on, give only its name.")
        if self.map is not None and not (rules.table and rules.table.takes_maps):
            raise Refused(f"The {rules.name} rules use no map file.")
        if self.general and not rules.table:
            raise Refused(
                f"In the {rules.name} rules an army's commander leads. See `army assign`."
            )
        yield beginning(world, self.id, self.name, rules.name, self.attacker, self.defender)
        if rules.table:
            battle = world.battles[self.id]
            yield from rules.table.set_up(world, battle, self._setup(world, battle))


class BeginBattle(_Opening):
    """Open a battle, to be played step by step with its game's commands."""

    kind = "battle begin"

    def decide(self, world: World, dice: Dice) -> Events:
        Rulebook.of(world).table_of(self.system)
        return self.opening(world)


class FightBattle(_Opening):
    """Have the automatic commander fight a battle. With no units, it takes over an open one."""

    kind = "battle fight"

    side: Annotated[Side | None, doc("Lead only this side.")] = None
    stop: Annotated[bool, doc("Give the command back to the players.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        takes_over = world.open_battles or world.battles.named(self.name)
        if self.attacker or self.defender or not takes_over:
            yield from self.opening(world)
        elif self.map or self.general:
            raise Refused("A battle that has begun keeps its map and its generals.")
        battle = open_battle(world, self.id if self.id in world.open_battles else self.name)
        rules, sides = (
            Rulebook.of(world).battle_rules(battle.system),
            (self.side,) if self.side else SIDES,
        )
        if rules.table or self.side or self.stop:
            Rulebook.of(world).table_of(rules.name)
            automatic = (
                s for s in SIDES if (not self.stop if s in sides else s in battle.automatic)
            )
            yield SidesHandedOver(day=world.day, battle=battle.id, automatic=tuple(automatic))
        yield from rules.fight(world, battle, dice)


class EndBattle(Command):
    """End an open battle where it stands, with the losses so far."""

    kind = "battle end"
    positional = ("battle",)
    plays_a_battle = True

    battle: Annotated[BattleRef | None, doc("Which battle, if several are open.")] = None
    winner: Annotated[Side | None, doc("The side that won. By default, a draw.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        battle = open_battle(world, self.battle)
        return Rulebook.of(world).table_of(battle.system).stop(world, battle, dice, self.winner)


class SetSheet(Command):
    """Set fields of a unit's profile in a game. An empty one follows from the unit again."""

    kind = "unit sheet"
    positional = ("unit", "values")

    unit: Annotated[UnitRef, doc("The unit.")]
    values: Annotated[
        Sequence[tuple[str, str]],
        Field(min_length=1),
        Offering(_profile_fields),
        doc("The fields to set. `unit show --system` lists them.", "FIELD=VALUE"),
    ]
    system: Annotated[
        str, Offering(lambda world: Rulebook.of(world).profiles), doc("The game.", "GAME")
    ]

    def decide(self, world: World, dice: Dice) -> Events:
        unit = world.units.find(self.unit)
        return (
            Rulebook.of(world)
            .profile_in(self.system)
            .typed(unit, world.house_rules, world.day, self.values)
        )
