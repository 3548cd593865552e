"""Characters: trainers and commanders."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ledger.events.factions import CharacterAdded, SkillsSet
from ledger.rules import house
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import CharacterRef, FactionRef, NewId
from ledger.rules.rulings import FieldValues, Ruling, fields_offered
from ledger.values.adjustments import Adjustable
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import Name, folded
from ledger.values.numbers import Rank
from projections.world import World

Skills = Sequence[tuple[Name, Rank]]


def _levels(skills: Sequence[tuple[str, int | str]]) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name, level in skills:
        if folded(name) in levels:
            raise Refused(say("The skill {name} is given twice.", name))
        levels[folded(name)] = int(level)
    return levels


class AddCharacter(Command):
    """Add a trainer or a commander."""

    kind = "character add"
    positional = ("name",)
    labels = {"skill": "Skills"}

    name: Annotated[Name, doc("The character's name.")]
    faction: Annotated[FactionRef, doc("Whom the character serves.")]
    skill: Annotated[
        Skills, doc("leadership, strategy, weapon, running, riding or any other.", "NAME=LEVEL")
    ] = Field(default_factory=list)
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.characters.require_free(self.name)
        levels, books = _levels(self.skill), world.fields_of("character")
        yield CharacterAdded(
            day=world.day,
            faction=world.factions.find(self.faction).id,
            character=self.id,
            name=self.name,
            skills={name: level for name, level in levels.items() if name not in books},
        )
        # What the house book has a field for is no skill.
        if values := [(name, str(level)) for name, level in levels.items() if name in books]:
            yield from house.fields.ruled(world, world.characters[self.id], values)


class SetSkills(Ruling):
    """Rule on a character's skills, and on the fields that the house book gives it."""

    kind = "character set"
    positional = ("character", "skill")
    labels = {"skill": "Skills"}

    character: Annotated[CharacterRef, doc("The character.")]
    skill: Annotated[
        Sequence[tuple[Name, Adjustable[Rank]]], doc("The skills to set.", "SKILL=LEVEL")
    ] = Field(default_factory=list)
    field: Annotated[FieldValues, fields_offered("character")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        if not (self.skill or self.field):
            raise Refused(say("Give at least one SKILL=LEVEL."))
        character, books = world.characters.find(self.character), world.fields_of("character")
        # What the house book has a field for is no skill.
        values = [(name, str(level)) for name, level in self.skill if folded(name) in books]
        if values := [*values, *(self.field or ())]:
            yield from house.fields.ruled(world, character, values)
        if skills := [pair for pair in self.skill if folded(pair[0]) not in books]:
            ruling = self.model_copy(update={"skill": skills, "field": None})
            yield SkillsSet(
                day=world.day,
                faction=character.faction,
                character=character.id,
                skills=_levels(ruling.resolved({"skill": character.skills}).skill),
            )
