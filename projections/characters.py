"""Characters, their skills and their fates."""

from ledger.events.factions import CharacterAdded, SkillsSet
from ledger.events.fates import CharacterFated
from projections.projection import Projection
from projections.world import Character, World

characters = Projection()


@characters.on(CharacterAdded)
def _add(world: World, event: CharacterAdded) -> None:
    character = Character(
        id=event.character, name=event.name, faction=event.faction, skills=dict(event.skills)
    )
    world.enrol(world.characters, character)


@characters.on(SkillsSet)
def _skills(world: World, event: SkillsSet) -> None:
    world.characters[event.character].skills.update(event.skills)


@characters.on(CharacterFated)
def _fate(world: World, event: CharacterFated) -> None:
    character, safe = world.characters[event.character], event.fate == "safe"
    character.absence, character.absent_since = (None, None) if safe else (event.fate, event.day)
    character.captor = event.captor
