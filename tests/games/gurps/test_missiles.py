import pytest

from tests.games.gurps.table import HIT, Table

SHOOT = "gurps shoot Bows Guard"


def shooting(place="C1", kind="archers", others="", guard="", **options):
    bows = f"Bows A1 --type {kind}{others}"
    return Table(bows, f"Guard {place} {guard}", **options).turn(Bows="6,6")


def test_missiles_take_five_off_attack():
    (blow,) = shooting().blows(f"{SHOOT} {HIT}")
    # Attack 7 swings 1d-2, and Quantity 5 adds 1d+2.
    assert (blow.damage.dice, blow.adds, blow.unscaled) == (2, 0, 4)


def test_missiles_reach_two_hexes():
    assert "3 hexes off, and the range of Bows here is 2" in shooting("D1").refuses(SHOOT)


def test_better_weapons_reach_further(hosts):
    hosts.play("""
        unit sheet Bows range=5 --system gurps
        battle begin Ford --attacker Bows --defender Guard
        gurps set Bows hex=A1
        gurps set Guard hex=G1
        gurps turn --roll Bows=6,6 --roll Guard=1,1
    """)
    assert "here is 5" in hosts.is_refused(SHOOT)


def test_a_house_rule_changes_every_range():
    assert len(shooting("D1", rules={"missile-range": 3}).blows(SHOOT)) == 1


@pytest.mark.parametrize("place", ["B1", "C1"])
def test_nobody_strikes_back_at_missiles_but_both_tire(place):
    table = shooting(place, guard="--type archers")
    assert [blow.counter for blow in table.blows(SHOOT)] == [False]
    assert (table["Bows"].men, table["Bows"].fatigue, table["Guard"].fatigue) == (500, 1, 1)


def test_bows_shoot_over_a_unit_and_firearms_do_not():
    assert len(shooting(others="; Pikes B1").blows(SHOOT)) == 1
    assert "Firearms need a clear line" in shooting("C1", "firearms", "; Pikes B1").refuses(SHOOT)


def test_a_line_along_an_edge_is_blocked_only_from_both_sides():
    for screen in ("; Pikes B1", "; Pikes A2"):
        assert len(shooting("B2", "firearms", screen).blows(SHOOT)) == 1
    assert "clear line" in shooting("B2", "firearms", "; Pikes B1; Axes A2").refuses(SHOOT)


def test_a_volley_needs_a_phase_of_reloading():
    table = shooting()
    assert "nothing to reload" in table.refuses("gurps reload Bows")
    table(SHOOT)
    assert "needs a phase of reloading" in table.refuses(SHOOT)
    table("gurps reload Bows")
    assert table["Bows"].dice == ()
    assert len(table.next_turn(Bows="6,6").blows(SHOOT)) == 1


@pytest.mark.parametrize(("armour", "points"), [(3, 2), (0, 3), (18, 1)])
def test_fire_at_will_needs_no_reloading_and_is_halved_after_resistance(armour, points):
    table = shooting(guard=f"--armour {armour}")
    for _ in range(2):
        assert table.blows(f"{SHOOT} --at-will {HIT}")[0].unscaled == points
        assert not table["Bows"].loaded


def test_melee_leaves_the_bows_loaded():
    table = shooting("B1")
    assert len(table.blows("gurps attack Bows Guard")) == 2
    assert table["Bows"].loaded
