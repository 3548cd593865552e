"""The house rules, and the rolls to come."""

from dataclasses import dataclass

from ledger.rules.rolls import coming_rolls
from ledger.rules.rulebook import Rulebook
from ledger.values.dice import Dice, Say
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class RuleSheet:
    name: str
    value: str
    default: str
    ours: bool
    meaning: str
    game: str = ""


def rule_sheets(world: World) -> list[RuleSheet]:
    rulebook = Rulebook.of(world)
    games = {each.name: game.name for game in reversed(list(rulebook)) for each in game.settings()}
    return [
        RuleSheet(
            name=setting.name,
            value=setting.text(world.house_rules),
            default=setting.default_under(world.house_rules),
            ours=setting.ours,
            meaning=setting.meaning,
            game=games[setting.name],
        )
        for setting in rulebook.settings.values()
    ]


@dataclass(frozen=True, kw_only=True)
class RollSheet:
    key: str
    date: str
    sides: int
    meaning: str
    typed: int | None
    rerolls: int


def roll_sheets(world: World, seed: str, years: int) -> list[RollSheet]:
    return [
        RollSheet(
            key=roll.key,
            date=world.calendar.text(roll.day),
            sides=roll.sides,
            meaning=roll.meaning,
            typed=world.says.get(roll.key, Say()).typed,
            rerolls=world.says.get(roll.key, Say()).rerolls,
        )
        for roll in coming_rolls(world, Dice(seed, world.says), years)
    ]
