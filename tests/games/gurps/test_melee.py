"""To hit, the counterattack, and joint attacks."""

import pytest

from ledger.values.dice import Dice
from tests.games.gurps.table import HIT, MISS, REPLY, Table, duel, victors

JOINTLY = "gurps attack Pikes Guard --ally Axes"


def pincer(axes="6,1", **options):
    return Table("Pikes A1; Axes C1", "Guard B1", **options).turn(Pikes="6,6", Axes=axes)


def test_a_pool_of_skill_is_rolled_against_a_pool_of_defence():
    blow, reply = duel().blows("gurps attack Pikes Guard")
    assert [len(roll.faces) for roll in (*blow.contest, *reply.contest)] == [12, 9, 12, 12]
    assert blow.margin == sum(blow.contest[0].faces) - sum(blow.contest[1].faces)


def test_skill_twelve_hits_defence_nine_about_nine_times_in_ten():
    dice = Dice("to hit", {})
    hits = sum(dice.pool(f"a/{n}", 12).value > dice.pool(f"d/{n}", 9).value for n in range(3000))
    assert hits / 3000 == pytest.approx(0.9, abs=0.02)


def test_rolls_use_the_integer_part_of_the_sheet():
    table = duel("--skill 12.9 --weapon 2.9", "--skill 13.9 --armour 3.9")
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT}")
    assert (blow.levels, blow.unscaled) == ((12, 9), 8)


def test_a_tie_misses_and_the_defender_strikes_back_all_the_same():
    table = duel()
    table(f"gurps attack Pikes Guard {MISS} {REPLY}")
    assert (table["Pikes"].men, table["Guard"].men) == (420, 500)
    assert (table["Pikes"].fatigue, table["Guard"].fatigue) == (1, 1)


@pytest.mark.parametrize(("counter", "points"), [(12, 8), (31, 8), (32, 9), (37, 11)])
def test_the_counterattacks_contest_only_adds_margin(counter, points):
    _, reply = duel().blows(f"gurps attack Pikes Guard {REPLY} --roll counter={counter}")
    assert reply.unscaled == points


def test_the_counterattack_is_simultaneous_and_costs_no_action():
    table = duel(rules={"damage-scale": 1})
    table(f"gurps attack Pikes Guard {HIT} {REPLY}")
    assert [(table[name].men, table[name].unit_class) for name in ("Pikes", "Guard")] == [
        (100, 10)
    ] * 2
    assert table["Guard"].dice == (1, 1)


@pytest.mark.parametrize(("attack", "points"), [(13, 0), (12, 8), (9, 10)])
def test_a_house_rule_makes_it_a_quick_contest(attack, points):
    table = duel(rules={"to-hit": "contest"})
    damage = "--roll damage=7" if points else ""
    blow, _ = table.blows(
        f"gurps attack Pikes Guard --roll attack={attack} --roll defence=10 {damage}"
    )
    assert ([roll.dice for roll in blow.contest], blow.unscaled) == ([3, 3], points)


def test_joint_attackers_roll_apart_and_share_one_counterattack():
    table = pincer()
    rolls = f"--roll attack=31,30 --roll defence=30,30 --roll damage=7 {REPLY} --roll parry=30,30"
    table(f"{JOINTLY} {rolls}")
    after = [(table[name].men, table[name].fatigue) for name in ("Pikes", "Axes", "Guard")]
    assert after == [(460, 1), (460, 1), (420, 2)]
    assert table["Axes"].dice == (1,)


def test_an_ally_pays_for_the_phase_like_anyone():
    assert "sum exceeds the phase: Axes" in pincer("4,2").refuses(JOINTLY)
    table = pincer("4,3")
    table(JOINTLY)
    assert table["Axes"].dice == ()
    assert "Axes has none left" in table.refuses(JOINTLY)


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("gurps attack Pikes Far", "Melee needs adjacent hexes, and Far is 2 from Pikes"),
        ("gurps attack Pikes Guard --ally Axes", "Melee needs adjacent hexes"),
        ("gurps attack Pikes Axes", "on the same side"),
        ("gurps attack Pikes Guard --ally Far", "on the same side"),
        ("gurps attack Pikes Fled", "Fled has left the field"),
        ("gurps shoot Pikes Guard", "Pikes has no missiles"),
    ],
)
def test_whom_a_unit_cannot_attack(line, rule):
    table = Table("Pikes A1; Axes A6", "Guard B1; Far C1; Fled A2")
    table("gurps set Fled standing=routed")
    assert rule in table.turn(Pikes="6,6", Axes="6,6", Far="5,5").refuses(line)


@pytest.mark.parametrize(("reply", "side"), [(6, "attackers"), (7, "nobody"), (8, "defenders")])
def test_when_both_sides_go_down_the_harder_blow_wins(reply, side):
    table = duel("--men 50", "--men 50", rules={"damage-scale": 1})
    line = f"gurps attack Pikes Guard {HIT} {REPLY} --roll counter-damage={reply}"
    assert victors(table(line)) == side
