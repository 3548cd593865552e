"""A unit's sheet as a Chronicle troop, and a character's as a hero."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from ledger.games.chronicle import settings
from ledger.games.chronicle.map_events import Hero, Kind, Troop
from ledger.games.chronicle.wounds import carried_by
from ledger.plugin.battles import Profile, doublings
from ledger.plugin.events import Side, Value
from ledger.plugin.troops import formulas
from ledger.plugin.values import ONE, HouseRules, Name, Rank, Refused, Whole, within
from ledger.plugin.words import say
from ledger.plugin.world import Character, Unit

LEVELS = ("green", "trained", "veteran", "elite")
_TYPES_OF_TRAINING = ("garrison", "sailing", "guerrilla", "ideological")
BOW_RANGE = 30

Steps = Annotated[Whole, Field(ge=0, le=len(LEVELS) - 1)]
Ability = Annotated[Whole, Field(ge=1, le=30)]


def trained_to(troop: Troop, training: int) -> Troop:
    """A type of training counts only while the troop has a step of training to carry it."""
    changes, left = {"training": training}, training
    for name in _TYPES_OF_TRAINING:
        changes[name] = min(left, getattr(troop, name))
        left -= changes[name]
    return troop.model_copy(update=changes)


def as_hero(character: Character, side: Side, rules: HouseRules) -> Hero:
    """His skills are his ranks, but for `range`, which is in metres."""
    if character.absence:
        raise Refused(say("{character} is {absence}.", character.name, character.absence))
    skills = {settings.ability_named(skill): level for skill, level in character.skills.items()}
    ranks = {
        name: level if name == "range" else min(level, settings.HIGHEST_RANK)
        for name, level in skills.items()
    }
    tolls = carried_by(character, rules)
    return Hero(side=side, ranks=ranks | tolls, tolls=tolls)


class ChronicleProfile(Profile):
    game = "chronicle"

    fighting: Ability
    marksmanship: Ability
    damage: Rank
    # In metres, or 0 without missiles.
    range: Rank
    endurance: Ability
    armour: Rank
    # Agility + Athletics + Awareness.
    defence: Rank
    will: Ability
    cunning: Ability = 2
    move: Rank
    training: Annotated[Steps, BeforeValidator(lambda v: LEVELS.index(v) if v in LEVELS else v)]
    garrison: Steps = 0
    sailing: Steps = 0
    guerrilla: Steps = 0
    ideological: Steps = 0
    # The terrain that its guerrilla training favours.
    terrain: Name = "none"
    kind: Kind = "soldiers"
    # Troops of one origin are similar.
    origin: Name
    mounted: bool
    climbing_gear: bool = False
    # Whether its range is that of a siege engine.
    siege_engine: bool = False
    wear: Rank = 0
    integrity: Rank = 0

    def require_sound(self, given: Collection[str]) -> None:
        typed = sum(getattr(self, name) for name in _TYPES_OF_TRAINING)
        if typed > self.training and any(name in given for name in _TYPES_OF_TRAINING):
            raise Refused(
                say(
                    "Garrison, sailing, "
                    "guerrilla and ideological are types of its steps of training."
                ),
                say("They add up to {typed}, and training is {training}.", typed, self.training),
            )
        for harm in ("wear", "integrity"):
            if getattr(self, harm) >= self.endurance and (harm in given or "endurance" in given):
                raise Refused(
                    say(
                        "As much {harm} as endurance destroys a troop, "
                        "so with endurance {endurance} it can have {value_endurance}.",
                        *(harm, self.endurance, self.endurance - 1),
                    )
                )

    @classmethod
    def portable(cls, unit: Unit, rules: HouseRules) -> Mapping[str, Value]:
        """With its Endurance, if it has that only because it shrank after it took its Wear."""
        kept, endurance = super().portable(unit, rules), cls.usual(unit, rules)["endurance"]
        fresh = cls.usual(replace(unit, sheets={}), rules)["endurance"]
        return kept if endurance == fresh else {"endurance": endurance, **kept}

    @classmethod
    def usual(cls, unit: Unit, rules: HouseRules) -> dict[str, Value]:
        """A hundred ordinary men are the rules' green infantry. More men add Endurance."""
        skill, size = unit.skill // ONE, doublings(unit)
        training, kept = within(0, (skill - 9) // 2, 3), unit.sheets.get(cls.game, {})
        might = (unit.strength + formulas.worn(unit.weapon, unit.condition)) // (3 * ONE)
        # A troop that has shrunk is not destroyed by the Wear that it bore before.
        borne = max(int(kept.get(harm, 0)) for harm in ("wear", "integrity"))
        abilities = {
            "fighting": skill // 3,
            "marksmanship": skill // 3,
            "endurance": max(2 + training + size, borne + 1),
            "will": unit.morale // (2 * ONE),
        }
        values = {
            "damage": might + size // 2,
            "range": BOW_RANGE * formulas.shoots(unit, rules),
            "armour": 3 + unit.armour // (2 * ONE),
            "defence": formulas.defence(unit) // ONE - 2,
            "move": 4 + 2 * unit.mount,
            "training": training,
        }
        return {
            **{name: within(1, rank, 30) for name, rank in abilities.items()},
            **cls.bounded(values),
            "origin": unit.type,
            "mounted": unit.mount > 0,
        }
