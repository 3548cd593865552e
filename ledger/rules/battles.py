"""Beginning, fighting and ending a battle, by whichever game the GM picks."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field

from ledger.events.battles import SIDES, Side, SidesHandedOver
from ledger.rules.battle_keys import unclaimed_keys
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import Offering, Parameter, doc, flag_of, from_file
from ledger.rules.fighting import Setup, beginning
from ledger.rules.references import BattleRef, Binding, CharacterRef, NewId, UnitRef
from ledger.rules.rulebook import Rulebook
from ledger.rules.table import open_battle
from ledger.values import limits
from ledger.values.adjustments import Adjusts, adjusted, bare_plus, is_adjustment, two_spellings
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import Name
from ledger.values.wording import a_few
from projections.world import Battle, Character, World


def _fighting_games(world: World) -> list[str]:
    return [game.name for game in Rulebook.of(world) if game.battles()]


def _profile_fields(world: World) -> list[str]:
    profiles = Rulebook.of(world).profiles.values()
    return sorted({flag_of(field) for profile in profiles for field in profile.model_fields})


Attackers = Annotated[Sequence[UnitRef], doc("Once for each attacker.")]
Defenders = Annotated[Sequence[UnitRef], doc("Once for each defender.")]
# The one place where the core names a game: this default is released.
USUAL_SYSTEM = "gurps"
System = Annotated[str, Offering(_fighting_games), doc("The game whose rules decide it.", "GAME")]
# The text of the map file.
MapText = Annotated[
    Annotated[str, Field(max_length=limits.MAP_CHARACTERS)] | None,
    from_file("The field, for a game that uses a map."),
]
Generals = Annotated[
    Sequence[tuple[UnitRef, CharacterRef]],
    doc("Who leads a unit. By default, an army's commander leads its largest.", "UNIT=CHARACTER"),
]


class _Opening(Command):
    positional = ("name",)
    plays_a_battle = True

    name: Annotated[Name, doc("The battle's name.")]
    attacker: Attackers = []
    defender: Defenders = []
    system: System = USUAL_SYSTEM
    map: MapText = None
    general: Generals = []
    id: NewId = 0
    # The keys that the GM had a say in, and that it ended without rolling.
    _unused: tuple[str, ...] = ()

    def given(self) -> dict[str, Any]:
        return super().given() | ({"map": "(a file)"} if self.map else {})

    def remarks(self, world: World) -> Remarks:
        """A die that was typed for it under a misspelt name would otherwise go unnoticed."""
        unused = [*self._unused, *unclaimed_keys(world)]
        return (
            {
                "warnings": [
                    say("This battle does not use the dice typed for {unused}.", a_few(unused))
                ]
            }
            if unused
            else {}
        )

    def _setup(self, world: World, battle: Battle) -> Setup:
        """Unless told otherwise, an army's commander leads its largest unit."""
        units = [world.units[unit] for unit in battle.attackers + battle.defenders]
        generals: dict[int, Character] = {}
        for unit, reference in self.general:
            led, general = world.units.find(unit), world.characters.find(reference)
            if led not in units:
                raise Refused(
                    say(
                        "{general} cannot lead {led}, which is not in the battle.",
                        *(general.name, led.name),
                    )
                )
            if general in generals.values() or led.id in generals:
                raise Refused(
                    say(
                        "{general} can lead one unit of this battle, and leads alone.", general.name
                    )
                )
            if general.absence:
                raise Refused(say("{general} is {absence}.", general.name, general.absence))
            generals[led.id] = general
        for led in sorted(units, key=lambda unit: -unit.men):
            commander = world.characters.get((led.army and world.armies[led.army].commander) or 0)
            if commander and not commander.absence and commander not in generals.values():
                generals.setdefault(led.id, commander)
        return Setup(self.map, generals)

    def opening(self, world: World) -> Events:
        rules = Rulebook.of(world).battle_rules(self.system)
        if (same := world.battles.named(self.name)) and same.id in world.open_battles:
            raise Refused(
                say("{same} is open already.", same.name),
                say("To fight it on, give only its name."),
            )
        if self.map is not None and not (rules.table and rules.table.takes_maps):
            raise Refused(say("The {rules} rules use no map file.", rules.name))
        if self.general and not rules.table:
            raise Refused(
                say("In the {rules} rules an army's commander leads.", rules.name),
                say("See {`army assign`}."),
            )
        yield beginning(world, self.id, self.name, rules.name, self.attacker, self.defender)
        if rules.table:
            battle = world.battles[self.id]
            yield from rules.table.set_up(world, battle, self._setup(world, battle))


class BeginBattle(_Opening):
    """Open a battle, to be played step by step with its game's commands."""

    kind = "battle begin"
    usual = ("attacker", "defender", "system", "map")
    labels = {"attacker": "Attackers", "defender": "Defenders", "general": "Generals"}

    def decide(self, world: World, dice: Dice) -> Events:
        Rulebook.of(world).table_of(self.system)
        return self.opening(world)


class FightBattle(_Opening):
    """Have the automatic commander fight a battle. With no units, it takes over an open one."""

    kind = "battle fight"
    usual = ("attacker", "defender", "system", "map")
    labels = {
        "attacker": "Attackers",
        "defender": "Defenders",
        "general": "Generals",
        "stop": "Stop leading it",
    }

    side: Annotated[Side | None, doc("Lead only this side.")] = None
    stop: Annotated[bool, doc("Give the command back to the players.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        takes_over = world.open_battles or world.battles.named(self.name)
        if self.attacker or self.defender or not takes_over:
            yield from self.opening(world)
        elif self.map or self.general:
            raise Refused(say("A battle that has begun keeps its map and its generals."))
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
        own, rolled = f"battle/{battle.key}/", set(battle.rolled)
        awaited = [key for key in world.says if key.startswith(own)]
        for event in rules.fight(world, battle, dice):
            rolled.update(roll.key for roll in (event.dice() if awaited else ()))
            yield event
        if battle.id not in world.open_battles:
            self._unused = tuple(key for key in awaited if key not in rolled)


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


def _without_plus_signs(fields: dict[str, Any]) -> dict[str, Any]:
    """Until version 2, "+1" was taken for 1."""
    return fields | {"values": [(name, bare_plus(text) or text) for name, text in fields["values"]]}


class SetSheet(Command):
    """Set fields of a unit's profile in a game. An empty one follows from the unit again."""

    kind = "unit sheet"
    positional = ("unit", "values")
    upcasters = (_without_plus_signs,)

    unit: Annotated[UnitRef, doc("The unit.")]
    values: Annotated[
        Sequence[tuple[str, str]],
        Field(min_length=1),
        Offering(_profile_fields),
        Adjusts(),
        doc("The fields to set. `unit show --system` lists them.", "FIELD=VALUE"),
    ]
    system: Annotated[
        str, Offering(lambda world: Rulebook.of(world).profiles), doc("The game.", "GAME")
    ]

    def bound(self, binding: Binding) -> Self:
        profile = Rulebook.of(binding.world).profile_in(self.system)
        for name, text in self.values:
            if number := bare_plus(text):
                field = profile.field_named(name)
                if not Parameter(field, profile.model_fields[field]).is_bonus:
                    raise Refused(say("{two_spellings}.", two_spellings(name, number)))
        return super().bound(binding)

    @property
    def sets_values(self) -> bool:
        return True

    def decide(self, world: World, dice: Dice) -> Events:
        unit, rules = world.units.find(self.unit), world.house_rules
        profile = Rulebook.of(world).profile_in(self.system)

        def in_full(name: str, text: str) -> str:
            if not is_adjustment(text):
                return text
            now = getattr(profile.of(unit, rules), profile.field_named(name))
            return adjusted(name, now, text, whole=True)

        texts = [(name, in_full(name, text)) for name, text in self.values]
        return profile.typed(unit, rules, world.day, texts)
