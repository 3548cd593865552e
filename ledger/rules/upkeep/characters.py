"""Characters: trainers and commanders."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from ledger.events.factions import CharacterAdded, SkillsSet
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import CharacterRef, FactionRef, NewId
from ledger.values import limits
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.names import Name, folded
from ledger.values.numbers import Whole
from projections.world import World

Skills = Sequence[tuple[Name, Annotated[Whole, Field(ge=0, le=limits.LEVEL)]]]


def _levels(skills: Skills) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name, level in skills:
        if folded(name) in levels:
            raise Refused(f"The skill {name} is given twice.")
        levels[folded(name)] = level
    return levels


class AddCharacter(Command):
    """Add a trainer or a commander."""

    kind = "character add"
    positional = ("name",)

    name: Annotated[Name, doc("The character's name.")]
    faction: Annotated[FactionRef, doc("Whom the character serves.")]
    skill: Annotated[
        Skills, doc("leadership, strategy, weapon, running, riding or any other.", "NAME=LEVEL")
    ] = Field(default_factory=list)
    id: NewId = 0

    def decide(self, world: World, dice: Dice) -> Events:
        world.characters.require_free(self.name)
        yield CharacterAdded(
            day=world.day,
            faction=world.factions.find(self.faction).id,
            character=self.id,
            name=self.name,
            skills=_levels(self.skill),
        )


class SetSkills(Command):
    """Rule on a character's skills."""

    kind = "character set"
    positional = ("character", "skill")

    character: Annotated[CharacterRef, doc("The character.")]
    skill: Annotated[Skills, Field(min_length=1), doc("The skills to set.", "SKILL=LEVEL")]

    def decide(self, world: World, dice: Dice) -> Events:
        character = world.characters.find(self.character)
        yield SkillsSet(
            day=world.day,
            faction=character.faction,
            character=character.id,
            skills=_levels(self.skill),
        )
