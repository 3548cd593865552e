"""All the commands that there are, and how one is played."""

from ledger.rules.battles import BeginBattle, EndBattle, FightBattle, SetSheet
from ledger.rules.clock import Advance, consequences
from ledger.rules.command import Command, Events
from ledger.rules.engagement import sparing_open_battles
from ledger.rules.house_rules import SetRule
from ledger.rules.milestones import MarkCorrection, StartCampaign
from ledger.rules.registry import SYSTEMS
from ledger.rules.rolls import Reroll, SetRoll
from ledger.rules.rosters import ImportRoster
from ledger.rules.upkeep.treasuries import require_countable_treasuries
from ledger.values.dice import Dice
from ledger.values.errors import unknown
from ledger.values.stored import Catalogue
from projections.fold import folding
from projections.world import World

COMMANDS: Catalogue[Command] = Catalogue(
    [
        *(StartCampaign, MarkCorrection, Advance, SetRule, SetRoll, Reroll, ImportRoster),
        *(BeginBattle, FightBattle, EndBattle, SetSheet),
        *(command for system in SYSTEMS for command in system.commands),
    ]
)


def game_commands() -> dict[str, type[Command]]:
    """Those that a GM may give, by their words on the command line."""
    return {each.kind: each for each in COMMANDS if not each.internal}


def game_command(kind: str) -> type[Command]:
    if kind not in (known := game_commands()):
        raise unknown("command", kind, known)
    return known[kind]


def play(world: World, command: Command, seed: str) -> Events:
    """Decide a bound command, folding each event into the world as it comes."""
    dice = Dice(seed, world.says)
    treasuries = {faction.id: faction.treasury for faction in world.factions.values()}
    events = command.decide(world, dice)
    yield from folding(world, sparing_open_battles(world, events) if world.open_battles else events)
    yield from folding(world, consequences(world, world.day, dice, SYSTEMS))
    require_countable_treasuries(world, treasuries)
