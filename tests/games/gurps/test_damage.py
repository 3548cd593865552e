"""From Attack and Quantity to dice, and from a hit to men lost."""

import re

import pytest

from ledger.games.gurps.damage import damage_dice, swing
from ledger.values.fixed import ONE
from tests.games.gurps.table import HIT, REPLY, duel, victors


def dice(text):
    count, adds = re.fullmatch(r"(?:(\d)d)?([+-]\d)?", text).groups("0")
    return int(count), int(adds)


def test_the_swing_table():
    low = "1d-5 1d-4 1d-3 1d-2"
    middle = "1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2 4d-1 4d 4d+1 4d+2 5d-1 5d"
    high = "5d+1 5d+2 6d-1 6d 6d+1 6d+2 7d-1"
    table = [
        dice(each)
        for row, repeats in ((low, 2), (middle, 1), (high, 2))
        for each in row.split()
        for _ in range(repeats)
    ]
    assert [swing(strength) for strength in range(1, 41)] == table


def test_beyond_the_swing_table():
    assert [swing(-3), swing(49), swing(50)] == [dice("1d-5"), dice("7d-1"), dice("8d-1")]


@pytest.mark.parametrize(
    ("quantity", "added"),
    list(enumerate(["+1", "1d-1", "1d", "1d+1", "1d+2", "2d-1", "2d", "2d+1", "3d-1", "3d"], 1)),
)
def test_quantity_adds_its_dice_to_the_swing(quantity, added):
    count, adds = dice(added)
    assert damage_dice(10, quantity) == (1 + count, adds)


def test_the_worked_unit_swings_for_attack_twelve_and_quantity_five():
    blow, reply = duel().blows(f"gurps attack Pikes Guard {HIT} {REPLY}")
    assert (blow.damage.dice, blow.adds) == (reply.damage.dice, reply.adds) == (2, 4)


@pytest.mark.parametrize(
    ("armour", "attack", "points"),
    [(3, 31, 8), (3, 32, 9), (3, 33, 9), (3, 40, 13), (11, 31, 1), (18, 31, 1), (18, 36, 4)],
)
def test_resistance_then_the_minimum_then_the_margin(armour, attack, points):
    table = duel(guard=f"--armour {armour}")
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT} --roll attack={attack}")
    assert (blow.unscaled, table["Guard"].men) == (points, 500 - 10 * points)


@pytest.mark.parametrize(
    ("ours", "theirs", "points", "losses"),
    [(500, 500, 1, 100), (50, 500, 0.1, 10), (50, 5000, 0.01, 10), (500, 5000, 0.1, 100), (500, 50, 10, 50), (5000, 50, 100, 50)],
)  # fmt: skip
def test_each_step_of_class_is_tenfold_and_fractions_are_kept(ours, theirs, points, losses):
    table = duel(f"--men {ours}", f"--men {theirs} --armour 18", rules={"damage-scale": 1})
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT}")
    assert (blow.points, blow.losses) == (round(points * ONE), losses)


@pytest.mark.parametrize(
    ("men", "armour", "after"),
    [(500, 7, (100, 100)), (500, 6, (100, 10)), (500, 0, (100, 10)), (150, 18, (100, 10)), (100, 18, (100, 10)), (1000, 18, (1000, 100))],
)  # fmt: skip
def test_below_its_class_a_unit_is_quantity_ten_of_the_next(men, armour, after):
    table = duel(guard=f"--men {men} --armour {armour}", rules={"damage-scale": 1})
    table(f"gurps attack Pikes Guard {HIT}")
    assert (table["Guard"].men, table["Guard"].unit_class) == after


def test_a_unit_that_has_dropped_a_class_strikes_as_quantity_ten_of_it():
    table = duel(rules={"damage-scale": 1})
    table(f"gurps attack Pikes Guard {HIT} {REPLY}")
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT}")
    assert (blow.damage.dice, blow.adds, blow.losses) == (4, 2, 60)


def test_under_ten_men_a_unit_is_out_and_keeps_those_it_has():
    table = duel("--men 50", "--men 15 --armour 18", rules={"damage-scale": 1})
    assert (
        victors(table(f"gurps attack Pikes Guard {HIT} {REPLY} --roll counter-damage=1"))
        == "attackers"
    )
    assert (table.unit("Guard").men, table.unit("Guard").wounded) == (5, 5)


def test_a_blow_is_told_with_its_working():
    table = duel()
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT} --roll attack=40")
    assert blow.tell(table.world.names) == (
        "Pikes hit Guard (40 at level 12 against 30 at 9; damage 7+4 against Resistance 3, "
        "+5 for the margin: 13 points, scaled to 1.3). It loses 130 men."
    )
