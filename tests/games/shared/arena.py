"""Battles fought in a bare world, for simulations that need no database."""

import random
from collections import Counter

from ledger import commands as c
from ledger.campaign.games import installed_games
from ledger.events.battles import SIDES
from ledger.games.gurps import actions
from ledger.games.gurps.attacks import attack
from ledger.games.gurps.battle import play_on
from ledger.games.gurps.field import Battlefield
from ledger.games.gurps.ground import path_to
from ledger.rules.references import Binding
from ledger.rules.rehearsing import rehearsal
from ledger.rules.rulebook import play
from ledger.values import hexes
from ledger.values.dice import Dice
from projections.fold import folding
from projections.world import World

FOOT = {"men": 500, "skill": 12, "weapon": 2, "armour": 3}
BOWS = {"men": 300, "skill": 11, "weapon": 2, "armour": 1, "type": "archers"}
HORSE = {"men": 300, "skill": 12, "weapon": 2, "armour": 2, "mount": 2, "type": "cavalry"}
COMBINED_ARMS = (FOOT, FOOT, FOOT, BOWS, HORSE)


def give(world, command, seed="arena"):
    return list(play(world, command.bound(Binding(world, world.last_id)), seed))


def mustered(attackers, defenders, rules=None):
    """A world, and the units of each side as `battle begin` takes them."""
    world, sides = World(games=installed_games()), {}
    for name, value in (rules or {}).items():
        give(world, c.SetRule(name=name, value=str(value)))
    for side, units in (("attacker", attackers), ("defender", defenders)):
        give(world, c.AddFaction(name=side))
        sides[side] = [f"{side} {nth}" for nth in range(len(units))]
        for name, unit in zip(sides[side], units, strict=True):
            give(world, c.RaiseUnit(name=name, faction=side, free=True, **unit))
    return world, sides


def opened(attackers, defenders, rules=None, **options):
    world, sides = mustered(attackers, defenders, rules)
    give(world, c.BeginBattle(name="Trial", **sides, **options))
    return world, world.battles[world.open_battles[0]]


def tallies(attackers, defenders, runs, rules=None, **options):
    rehearse = rehearsal(*opened(attackers, defenders, rules, **options))
    return [rehearse(Dice(f"trial {run}", {})) for run in range(runs)]


def wins(tallied):
    return Counter(tally.victors for tally in tallied)


def mixed_terrain(seed):
    """Turned about, the field is the same, so neither side has the better of it."""
    chance = random.Random(seed)
    half = [
        "".join("......hhffjsrcdo"[int(16 * chance.random())] for _ in range(12)) for _ in range(4)
    ]
    return "\n".join(half + [row[::-1] for row in reversed(half)])


def charge(act):
    """The yardstick: straight at the nearest enemy by the cheapest way, striking once it can."""
    field, unit = act.field, act.unit
    figure = field.figures[unit]
    if field.is_exhausted(unit):
        return actions.rest(act)
    enemies = [
        each
        for each in field.taken().values()
        if field.fighters[each].side != field.fighters[unit].side
    ]
    enemy = min(enemies, key=lambda each: hexes.distance(figure.hex, field.figures[each].hex))
    if field.can_shoot(unit, enemy):
        return attack([act], enemy, "volley" if figure.loaded else "fire at will")
    if field.are_adjacent(unit, enemy):
        return attack([act], enemy, "melee")
    ways = field.ground.ways(figure.hex, field.taken())
    beside = [place for place in field.ground.around[field.figures[enemy].hex] if place in ways]
    if not beside:
        return actions.rest(act)
    path = path_to(min(beside, key=lambda place: ways[place][0]), ways)
    steps = [place for place in path if ways[place][0] <= actions.speed_for(field, unit, False)]
    return actions.move(act, steps[-1:]) if steps else actions.prepare(act)


def share_won(commander, against, force, runs, rules=None):
    """On a new field each time, taking each side in turn."""
    won = 0
    for run in range(runs):
        world, battle = opened(force, force, rules, map=mixed_terrain(run // 2))
        ours, theirs = SIDES[run % 2], SIDES[1 - run % 2]
        field = Battlefield(world, battle, Dice(f"duel {run}", {}))
        events = list(folding(world, play_on(field, {ours: commander, theirs: against})))
        won += any(getattr(event, "victors", None) == ours for event in events)
    return won / runs
