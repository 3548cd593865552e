"""Whatever the forces, the field, the rules and the orders."""

import random

import pytest

from ledger import commands as c
from ledger.campaign.games import installed_games
from ledger.games.gurps.events import HexEvent
from ledger.games.gurps.settings import TERRAIN_NAMES
from ledger.games.gurps.situation import situation
from ledger.values import hexes
from ledger.values.errors import Refused
from projections.fold import apply
from projections.snapshots import copy_of, freeze
from tests.games.gurps.table import command_of
from tests.games.shared.arena import give, mustered

TURNS = 8
RULES = {
    "damage-scale": ["0", "0.01", "0.1", "1", "7"],
    "to-hit": ["pools", "contest"],
    "missile-range": [1, 2, 9],
    "running": [0, 1, 5],
    "preparation": [0, 2],
    "hex-plains": ["cost 1", "cost 0", "cost 9, attack -20, defence -20, range -5"],
}


def any_unit(chance):
    return {
        "men": chance.choice([10, 99, 100, 999, 1000, 10_000, chance.randint(10, 3000)]),
        "skill": chance.choice([3, 8.5, 12, 14, 30]),
        "strength": chance.choice([3, 10, 12, 45]),
        "weapon": chance.randint(-3, 6),
        "armour": chance.choice([0, 3, 18]),
        "mount": chance.randint(0, 3),
        "type": chance.choice(["militia", "cavalry", "archers", "firearms"]),
    }


def any_battle(chance):
    forces = ([any_unit(chance) for _ in range(chance.randint(1, 4))] for _ in range(2))
    rules = {name: chance.choice(values) for name, values in RULES.items() if chance.random() < 0.5}
    world, sides = mustered(*forces, rules | {"hex-turns": TURNS})
    columns, rows = chance.choice([(8, 1), (1, 8), (3, 3), (5, 4), (9, 7)])
    letters = "." * chance.choice([0, 40]) + "".join(TERRAIN_NAMES)
    field = "\n".join("".join(chance.choices(letters, k=columns)) for _ in range(rows))
    generals = [(units[0], side) for side, units in sides.items() if chance.random() < 0.6]
    for _, side in generals:
        skills = [(skill, chance.randint(3, 20)) for skill in ("leadership", "strategy")]
        give(world, c.AddCharacter(name=side, faction=side, skill=skills))
    give(world, c.BeginBattle(name="Trial", map=field, general=generals, **sides))
    return world


def any_order(chance, world):
    """Mostly for a unit with the highest die, so that many are legal."""
    figures = world.battles[world.open_battles[0]].state.figures
    due = max(
        figures, key=lambda unit: min(max(figures[unit].dice, default=0), figures[unit].from_phase)
    )
    names = [f'"{world.names[unit]}"' for unit in (due, *chance.choices(list(figures), k=2))]
    unit, target, ally = names[chance.random() < 0.2], names[1], names[2]
    place, small = (
        chance.choice([*hexes.around(figures[due].hex), "C3", "Z9"]),
        chance.randint(0, 6),
    )
    when = chance.choice(["", "", "", f"--phase {small}", f"--spend {small}"])
    how = chance.choice(["", "", f"--ally {ally}", f"--roll attack={small * 8}"])
    ruling = chance.choice([f"hex={place}", f"fatigue={small}", "standing=fighting", "loaded=no"])
    return chance.choice(
        [
            "gurps turn",
            f"gurps move {unit} {place} {when}",
            f"gurps move {unit} {place} --run",
            f"gurps attack {unit} {target} {when} {how}",
            f"gurps shoot {unit} {target} {how}",
            f"gurps shoot {unit} {target} --at-will {when}",
            f"gurps {chance.choice(['prepare', 'reload', 'rest'])} {unit} {when}",
            f"gurps hold {unit} --until {small}",
            f"gurps strategy {unit} --{chance.choice(['speed', 'movement', 'attack'])} {small}",
            f"gurps set {target} {ruling}",
            f"battle fight Trial {chance.choice(['--side attackers', '--stop', '--stop'])}",
        ]
    )


def offered_order(chance, world):
    """One of those that the table is shown, and rather an attack."""
    options = situation(world, world.battles[world.open_battles[0]]).options
    orders = [each for each in options if each.startswith("gurps") and "HEX" not in each]
    return chance.choice([orders[0], chance.choice(orders)])


def check(start, events, end):
    """The stored events alone lead to the same world, and nobody gains a man on the way."""
    men = {unit.id: unit.men for unit in start.units.values()}
    fit, battle = dict(men), start.battles[start.open_battles[0]]
    for event in events:
        apply(
            start,
            installed_games().events.decode(
                event.kind, len(event.upcasters) + 1, event.model_dump_json()
            ),
        )
        assert event.tell(start.names)
        if isinstance(event, HexEvent):
            for unit, figure in event.figures.items():
                assert 0 <= figure.men <= fit[unit]
                fit[unit] = figure.men
            taken = [f.hex for f in battle.state.figures.values() if f.standing == "fighting"]
            assert len(taken) == len(set(taken))
            assert battle.state.turn <= TURNS
    assert freeze(start) == freeze(end)
    assert not end.open_battles
    for unit, before in men.items():
        after = end.units.ever(unit)
        assert after.men == fit[unit] <= after.roll <= before


@pytest.mark.parametrize("seed", range(60))
def test_an_automatic_battle_ends_makes_no_men_and_goes_the_same_way_twice(seed):
    world = any_battle(random.Random(seed))
    start, fight = copy_of(world), c.FightBattle(name="Trial")
    events = give(world, fight)
    assert give(copy_of(start), fight) == events
    check(start, events, world)


@pytest.mark.parametrize("seed", range(40))
def test_an_offered_order_is_legal_and_any_other_is_carried_out_or_refused(seed):
    chance = random.Random(f"orders {seed}")
    world = any_battle(chance)
    start, events, refusals = copy_of(world), [], []
    for _ in range(100):
        if not world.open_battles:
            break
        if chance.random() < 0.4:
            events += give(world, command_of(offered_order(chance, world)))
            continue
        before = copy_of(world)
        try:
            events += give(world, command_of(any_order(chance, world)))
        except Refused as refusal:
            world = before
            refusals.append(str(refusal))
    assert [
        each for each in refusals if each[-1] not in ".?" or "\n" in each or "None" in each
    ] == []
    if world.open_battles:
        events += give(world, c.FightBattle(name="Trial"))
    check(start, events, world)
