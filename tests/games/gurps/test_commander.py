"""The automatic commander's choices, and the balance of the battles that it fights."""

import pytest

from ledger.games.gurps.commander import command
from tests.games.gurps.table import Table, victors
from tests.games.shared.arena import (
    COMBINED_ARMS,
    FOOT,
    charge,
    mixed_terrain,
    share_won,
    tallies,
    wins,
)

AT_BOTH_SCALES = pytest.mark.parametrize(
    "rules", [{"damage-scale": 1}, {"damage-scale": 0.1}], ids=str
)


def first_order(table):
    return table("battle fight Trial --side attackers")[1]


def test_it_gangs_up():
    order = first_order(Table("Pikes A1; Axes C1", "Guard B1").turn(Pikes="6,1", Axes="4,3"))
    assert (order.manner, len(order.allies)) == ("melee", 1)


def test_it_shoots():
    table = Table("Bows A1 --type archers", "Guard C1").turn(Bows="6,1")
    assert first_order(table).manner == "volley"


def test_it_rests_rather_than_rout():
    table = Table("Pikes A1", "Guard B1").turn(Pikes="6,1")
    table("gurps set Pikes fatigue=5")
    assert first_order(table).on == "rest"


def test_it_closes_in_by_way_of_cover():
    table = Table("Pikes A3", "Guard C3", rows="....\n....\n.f..\n....").turn(Pikes="6,6")
    assert first_order(table).path[-1] == "B3"


def test_it_prepares_to_cross_a_wall():
    table = Table("Pikes A1 --skill 16", "Guard E1 --skill 3 --strength 3", rows="..w..")
    events = table("battle fight Trial")
    assert "prepare" in [getattr(event, "on", None) for event in events]
    assert victors(events) == "attackers"


def test_it_spends_a_generals_points():
    table = Table("Pikes A1 --strength 11", "Guard H6", generals={"Pikes": "strategy=14"})
    first_order(table)
    assert table["Pikes"].bonuses == {"attack": 1, "defence": 1, "movement": 1}


@AT_BOTH_SCALES
def test_mirror_images_win_equally_often(rules):
    force = COMBINED_ARMS[2:]
    fields = [None, *map(mixed_terrain, range(3))]
    won = wins(each for field in fields for each in tallies(force, force, 60, rules, map=field))
    decided = won["attackers"] + won["defenders"]
    assert decided > 200
    # Three standard deviations of a fair coin.
    assert abs(won["attackers"] - won["defenders"]) < 3 * decided**0.5


@AT_BOTH_SCALES
def test_it_beats_a_commander_who_charges_the_nearest_enemy(rules):
    assert share_won(command, charge, COMBINED_ARMS, 80, rules) >= 0.65


@AT_BOTH_SCALES
@pytest.mark.parametrize("better", ["attackers", "defenders"])
def test_a_far_better_side_wins_and_the_loser_loses_men(rules, better):
    veterans, levy = [FOOT | {"skill": 15, "armour": 5}] * 2, [FOOT | {"skill": 9, "armour": 1}] * 2
    sides = (veterans, levy) if better == "attackers" else (levy, veterans)
    tallied = tallies(*sides, 40, rules)
    assert wins(tallied)[better] > 0.7 * 40
    for tally in tallied:
        assert all(lost > 0 for side, lost in tally.losses.items() if side != tally.victors)


def test_as_written_an_even_exchange_nearly_always_drops_both_a_class():
    table, dropped = Table("Pikes A1", "Guard B1", rules={"damage-scale": 1}).turn(Pikes="6,6"), 0
    for seed in range(200):
        blows = table.supposing("gurps attack Pikes Guard", seed)
        dropped += sum(getattr(blow, "dropped_class", False) for blow in blows) == 2
    assert dropped > 150
