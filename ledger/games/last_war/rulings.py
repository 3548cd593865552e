"""What the rules leave to the GM: modifiers, outcomes and plain words, all on record."""

from collections.abc import Sequence
from typing import Annotated, Any

from ledger.games.last_war import settings
from ledger.games.last_war.battle.fates import seal_fate
from ledger.games.last_war.battle.plans import sector_named
from ledger.games.last_war.events.conquests import RegionScarsRuled
from ledger.games.last_war.events.orders import (
    Defeat,
    Modifier,
    ModifierSet,
    RulingNoted,
    Verdict,
    VerdictGiven,
)
from ledger.games.last_war.realm.states import Points
from ledger.games.last_war.state import LastWar
from ledger.plugin.commands import (
    ArmyRef,
    CharacterRef,
    Command,
    FactionRef,
    RegionRef,
    Ruling,
    UnitRef,
    doc,
)
from ledger.plugin.events import Events, LeaderFate
from ledger.plugin.values import Adjustable, Count, Dice, Note, Refused
from ledger.plugin.words import listed, say
from ledger.plugin.world import Register, World

# The values that the rules read from each bearer of a modifier.
_BEARS_ON = {
    "sector": (*settings.TROOP_VALUES, "walls"),
    "unit": (*settings.TROOP_VALUES, "walls", "gates"),
    "army": settings.MODIFIERS,
    "character": (*settings.TROOP_VALUES, "fate", "walls", "gates"),
    "region": (*settings.TROOP_VALUES, "walls"),
    "faction": (*settings.TROOP_VALUES, "walls", "gates", "movement"),
}


class _About(Command):
    unit: Annotated[UnitRef | None, doc("The unit that it concerns.")] = None
    army: Annotated[ArmyRef | None, doc("The army that it concerns.")] = None
    character: Annotated[CharacterRef | None, doc("The character that it concerns.")] = None
    region: Annotated[RegionRef | None, doc("The region that it concerns.")] = None
    faction: Annotated[FactionRef | None, doc("The faction that it concerns.")] = None

    def things(self, world: World) -> tuple[int, ...]:
        named: list[tuple[Register[Any], int | str | None]] = [
            (world.units, self.unit),
            (world.armies, self.army),
            (world.characters, self.character),
            (world.regions, self.region),
            (world.factions, self.faction),
        ]
        return tuple(among.ever(name).id for among, name in named if name is not None)


class SetModifier(_About):
    """Give one thing a modifier, in place of its last. With no values, the modifier goes."""

    kind = "ruling modifier"
    assigns = True
    usual = ("unit", "army", "faction", "this_turn", "superiority", "offence", "defence")
    labels = {"this_turn": "This turn only"}

    sector: Annotated[
        str | None, doc("Only for this sector of an army: centre, left or right.")
    ] = None
    this_turn: Annotated[bool, doc("It lapses when the turn ends.")] = False
    superiority: Annotated[Points, doc("Added to Superiority.")] = 0
    offence: Annotated[Points, doc("Added to Offence.")] = 0
    defence: Annotated[Points, doc("Added to Defence.")] = 0
    lethality: Annotated[Points, doc("Added to Lethality.")] = 0
    survival: Annotated[Points, doc("Added to Survival.")] = 0
    morale: Annotated[Points, doc("Added to Morale.")] = 0
    fate: Annotated[Points, doc("Added to the weight of getting away after a defeat.")] = 0
    walls: Annotated[
        Points, doc("Levels of wall that a region gains, or that an attacker ignores.")
    ] = 0
    gates: Annotated[Points, doc("Above 0, cavalry can join an assault.")] = 0
    movement: Annotated[Points, doc("More regions in a turn.")] = 0

    def decide(self, world: World, dice: Dice) -> Events:
        if len(things := self.things(world)) != 1:
            raise Refused(
                say("Give exactly one of unit=, army=, character=, region= and faction=.")
            )
        if self.sector and self.army is None:
            raise Refused(
                say("Only an army has sectors."), say("Give army=NAME, or leave out the sector.")
            )
        values = {name: value for name in settings.MODIFIERS if (value := getattr(self, name))}
        kind = next(kind for kind in _BEARS_ON if getattr(self, kind) not in (None, ""))
        for name in (name for name in values if name not in _BEARS_ON[kind]):
            raise Refused(
                say("A modifier of {name} does nothing for a {kind}.", name, kind),
                say("Choose {kind}.", listed(_BEARS_ON[kind], "or")),
            )
        modifier = Modifier(
            values=values,
            sector=self.sector and sector_named(self.sector),
            this_turn=self.this_turn,
        )
        yield ModifierSet(day=world.day, thing=things[0], modifier=modifier)


class NoteRuling(_About):
    """Put on record what became of a dungeon, deserters, a spy or a rumour."""

    kind = "ruling note"
    positional = ("text",)
    usual = ("faction",)

    text: Annotated[Note, doc("The ruling.")]

    def decide(self, world: World, dice: Dice) -> Events:
        yield RulingNoted(day=world.day, text=self.text, about=self.things(world))


class RuleBattle(Command):
    """Say how this turn's first battle or assault in a region ends."""

    kind = "ruling battle"
    positional = ("region",)
    usual = ("winner", "stalemate")
    labels = {"stop": "Leave it to the dice", "loss": "Losses"}

    region: Annotated[RegionRef, doc("Where it is fought.")]
    winner: Annotated[FactionRef | None, doc("Who wins.")] = None
    stalemate: Annotated[bool, doc("Nobody wins.")] = False
    stop: Annotated[bool, doc("Leave it to the dice again.")] = False
    defeat: Annotated[Defeat, doc("How badly the other side is beaten.")] = "retreat"
    loss: Annotated[Sequence[tuple[UnitRef, Count]], doc("A unit's losses.", "UNIT=MEN")] = []

    def decide(self, world: World, dice: Dice) -> Events:
        if (self.winner is not None) + self.stalemate + self.stop != 1:
            raise Refused(say("Give exactly one of {--winner}, {--stalemate} and {--stop}."))
        losses = {world.units.find(unit).id: men for unit, men in self.loss}
        for unit in (world.units[each] for each in losses if losses[each] > world.units[each].roll):
            raise Refused(say("{unit} has only {roll:,} men to lose.", unit.name, unit.roll))
        winner = None if self.winner is None else world.factions.find(self.winner).id
        yield VerdictGiven(
            day=world.day,
            region=world.regions.find(self.region).id,
            verdict=None
            if self.stop
            else Verdict(winner=winner, defeat=self.defeat, losses=losses),
        )


class RuleFate(Command):
    """Rule on what has become of a character."""

    kind = "ruling fate"
    positional = ("character", "fate")
    labels = {"by": "Captor"}

    character: Annotated[CharacterRef, doc("The character.")]
    fate: Annotated[LeaderFate, doc("The character's fate.")]
    by: Annotated[FactionRef | None, doc("The captor.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        captor = None if self.by is None else world.factions.find(self.by).id
        return seal_fate(world, world.day, world.characters.find(self.character), self.fate, captor)


class RuleScars(Ruling):
    """Rule on what war has left on a region."""

    kind = "ruling region"
    positional = ("region",)
    labels = {"ravaged": "Turns ravaged"}

    region: Annotated[RegionRef, doc("The region.")]
    unrest: Annotated[Adjustable[Count] | None, doc("Its risk of revolt.")] = None
    ravaged: Annotated[Adjustable[Count] | None, doc("Turns until its income is whole.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        region = world.regions.find(self.region)
        scars = LastWar.of(world).scars(region.id)
        new = self.resolved(scars.model_dump())
        changes = new.model_dump(exclude={"region"}, exclude_none=True)
        if not changes:
            raise Refused(say("Give {--unrest}, {--ravaged} or both."))
        whole = {"plunders": 0, "sacked": False} if new.ravaged == 0 else {}
        scars = scars.model_copy(update=changes | whole)
        yield RegionScarsRuled(day=world.day, region=region.id, land=region.land, scars=scars)
