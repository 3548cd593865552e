"""A leader's fatigue, injuries and wounds. Between battles they are kept among his skills."""

from ledger.games.chronicle import settings
from ledger.games.chronicle.lasting_events import LeaderHurt, LeaderRested
from ledger.games.chronicle.map_events import Hero
from ledger.plugin.events import Events
from ledger.plugin.values import Day, HouseRules, limits
from ledger.plugin.world import Character, World


def are_lasting(rules: HouseRules) -> bool:
    return settings.WOUNDS(rules) == "lasting"


def carried_by(character: Character, rules: HouseRules) -> dict[str, int]:
    tolls = settings.TOLLS if are_lasting(rules) else ()
    return {toll: level for toll in tolls if (level := character.skills.get(toll))}


def with_one_more(hero: Hero, toll: str) -> Hero:
    return hero.model_copy(update={"tolls": hero.tolls | {toll: hero.tolls.get(toll, 0) + 1}})


def outlast(world: World, battle: int, heroes: dict[int, Hero]) -> Events:
    for who, hero in heroes.items() if are_lasting(world.house_rules) else ():
        character = world.characters[who]
        # He may have rested since the battle began, so only what it added is added.
        came_with = {toll: hero.ranks.get(toll, 0) for toll in hero.tolls}
        hurts = {
            toll: min(limits.LEVEL, character.skills.get(toll, 0) + level - came_with[toll])
            for toll, level in hero.tolls.items()
            if level > came_with[toll]
        }
        if hurts and not hero.dead:
            yield LeaderHurt(
                day=world.day, faction=character.faction, character=who, skills=hurts, battle=battle
            )


def heal(world: World, day: Day) -> Events:
    healing = settings.HEALING(world.house_rules)
    for character in world.characters.values():
        hurts = {
            toll: max(0, level - healing[toll])
            for toll, level in carried_by(character, world.house_rules).items()
            if healing.get(toll, 0) > 0
        }
        if hurts and character.absence != "dead":
            yield LeaderRested(
                day=day, faction=character.faction, character=character.id, skills=hurts
            )
