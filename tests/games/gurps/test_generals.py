import pytest

from ledger import commands
from ledger.events.fates import CharacterFated
from projections.fold import apply
from tests.games.gurps.table import HIT, Table
from tests.games.shared.arena import give


def led(skills):
    return Table("Pikes B2; Near A2; Far A4", "Guard B1", generals={"Pikes": skills})


@pytest.mark.parametrize(
    ("skills", "own", "beside"),
    [("leadership=13", 9, 6), ("leadership=14", 10, 7), ("leadership=8", 4, 6), ("strategy=12", 6, 6)],
)  # fmt: skip
def test_leadership_gives_morale_to_his_unit_and_from_fourteen_to_its_friends(skills, own, beside):
    table = led(skills)
    assert list(map(table.morale, ("Pikes", "Near", "Far", "Guard"))) == [own, beside, 6, 6]


@pytest.mark.parametrize(("fatigue", "skill"), [(0, 12), (3, 12), (4, 11)])
def test_a_generals_morale_is_a_buffer(fatigue, skill):
    table = led("leadership=13").turn(Pikes="6,6")
    table(f"gurps set Pikes fatigue={fatigue}")
    assert table.blows("gurps attack Pikes Guard")[0].levels[0] == skill


def test_a_general_who_routs_can_take_his_neighbour_with_him():
    table = led("leadership=14")
    table("gurps set Near fatigue=6")
    assert table["Near"].standing == "fighting"
    table("gurps set Pikes fatigue=10")
    assert [table[name].standing for name in ("Pikes", "Near")] == ["routed"] * 2


def test_strategy_points_buy_attack_defence_speed_and_movement():
    table = led("strategy=18")
    table("gurps strategy Pikes --attack 2 --defence 1 --speed 1 --movement 2")
    table.turn(Pikes="6,6,1", Guard="5,5")
    # Movement 6 is three dice and Speed 3. Attack 14 swings 2d, and Quantity 5 adds 1d+2.
    assert "Pikes has 4" in table.refuses("gurps move Pikes H6")
    blow, _ = table.blows(f"gurps attack Pikes Guard {HIT}")
    assert (blow.damage.dice, blow.adds, blow.levels[0]) == (3, 2, 12)
    table("gurps rest Pikes")
    assert table.blows("gurps attack Guard Pikes")[0].levels[1] == 10


@pytest.mark.parametrize(
    ("skills", "order", "rule"),
    [
        ("strategy=13", "Pikes --attack 4", "takes 4, and Pikes has 3 points"),
        ("strategy=13", "Pikes --movement 2", "takes 4, and Pikes has 3 points"),
        ("strategy=13", "Pikes --attack 1 --phase 6", "`gurps turn`"),
        ("strategy=13", "Near", "Strategy over 10, and Near has none"),
        ("strategy=8", "Pikes --attack 1", "Strategy over 10, and Pikes has none"),
    ],
)
def test_points_that_a_general_does_not_have(skills, order, rule):
    assert rule in led(skills).refuses(f"gurps strategy {order}")


def test_spending_no_points_is_told_as_such():
    table = led("strategy=13")
    table("gurps strategy Pikes --attack 3")
    (event,) = give(table.world, commands.HexStrategy(unit="Pikes"))
    assert event.tell(table.world.names) == "Pikes has nothing from its general's points."


def test_moving_points_takes_a_phase_for_each():
    table = led("strategy=13")
    table("gurps strategy Pikes --attack 3")
    order = "gurps strategy Pikes --attack 1 --movement 1"
    table.turn(Pikes="6,6")(order)
    assert table["Pikes"].bonuses == {"attack": 3}
    assert order in table.now.options
    table(order)
    assert (table["Pikes"].bonuses, table["Pikes"].dice) == ({"attack": 1, "movement": 1}, ())


def test_another_action_breaks_off_the_new_orders():
    table = led("strategy=12").turn(Pikes="6,6")
    table("gurps strategy Pikes --defence 2")
    table("gurps rest Pikes")
    assert table.next_turn(Pikes="6,6")("gurps strategy Pikes --defence 2")[0].phases_left == 1


@pytest.mark.parametrize(("fate", "morale"), [("safe", [9, 6]), ("dead", [6, 6])])
def test_an_armys_commander_leads_its_largest_unit_if_he_is_there(fate, morale):
    table = Table("Few A1 --men 200; Many A2", "Guard H6")
    table("battle end")
    table("region add Vale")
    table("character add Aldric --faction attackers --skill leadership=13")
    table("army form Host --faction attackers --region Vale --unit Few --unit Many")
    table("army assign Host --commander Aldric")
    world, aldric = table.world, table.world.characters.find("Aldric")
    apply(world, CharacterFated(day=0, faction=aldric.faction, character=aldric.id, fate=fate))
    table("battle begin Again --attacker Few --attacker Many --defender Guard")
    (table.battle_id,) = world.open_battles
    assert [table.morale("Many"), table.morale("Few")] == morale


@pytest.mark.parametrize(
    ("generals", "rule"),
    [
        ("--general Bows=Aldric", "Bows, which is not in the battle"),
        ("--general Pikes=Aldric --general Guard=Aldric", "can lead one unit"),
    ],
)
def test_a_general_leads_one_unit_of_the_battle(hosts, generals, rule):
    hosts("character add Aldric --faction Valdor")
    assert rule in hosts.is_refused(
        f"battle begin Ford --attacker Pikes --defender Guard {generals}"
    )
