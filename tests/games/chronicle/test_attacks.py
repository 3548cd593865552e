"""Against Defence 6 and armour 3, damage 3 deals 0, 3 and 6 from rolls of 6, 11 and 16."""

import pytest

from tests.games.chronicle.table import company

ORDER = "chronicle coordinate {} {} --attack Guard --roll coordinate={}"


@pytest.mark.parametrize(("roll", "morale"), [(5, 12), (10, 12), (11, 9), (16, 6)])
def test_damage_is_the_weapon_times_degrees_less_armour(lines, roll, morale):
    table = lines(guard="endurance=4")
    table(f"chronicle attack Pikes Guard --roll attack={roll}")
    table.has("Guard", morale=morale)


def test_each_wear_is_minus_one_and_each_integrity_point_a_penalty_die(lines):
    table = lines(pikes="endurance=4 wear=2 integrity=1")
    table("chronicle attack Pikes Guard --roll attack=12")
    assert (table.test.total, table.test.roll.dice, table.test.roll.kept) == (10, 3, 2)


def test_each_integrity_point_cuts_damage_by_endurance_and_costs_men(lines):
    table = lines()
    table("chronicle attack Pikes Guard --roll attack=16 --integrity 1")
    table.has("Guard", morale=2, integrity=1)
    table("dice set battle/0000-01-01/ford/1/the-field/1/guard/consequence 5 \n battle end")
    assert (table.unit("Guard").men, table.lasting("Guard")["integrity"]) == (80, 1)


@pytest.mark.parametrize("points", [0, 2])
def test_no_morale_or_as_much_integrity_as_endurance_destroys(lines, points):
    attack = f"chronicle attack Pikes Guard --roll attack=16 --integrity {points}"
    assert "Guard is destroyed" in lines()(attack)


def test_giving_way_cancels_the_damage_and_leaves_one_morale_and_half_the_move(lines):
    table = lines()
    assert "no --integrity" in table.refuses(
        "chronicle attack Pikes Guard --give-way --integrity 1"
    )
    table("chronicle attack Pikes Guard --roll attack=18 --give-way")
    table.has("Guard", state="disorganised", morale=1, integrity=0)
    assert "moves 2 metres" in table.refuses("chronicle move Guard 20,12")


@pytest.mark.parametrize(
    ("damage", "sheet", "state", "integrity"),
    [
        (8, "", "organised", 0),
        (9, "", "organised", 1),
        (11, "", "disorganised", 0),
        (12, "endurance=3 integrity=1", "disorganised", 1),
    ],
)
def test_left_to_itself_a_troop_spends_morale_then_one_integrity_then_its_order(
    lines, damage, sheet, state, integrity
):
    table = lines(pikes=f"damage={damage}", guard=sheet)
    table("chronicle attack Pikes Guard --roll attack=6")
    table.has("Guard", state=state, integrity=integrity)


def test_a_flank_attack_has_one_more_die(lines):
    table = lines()
    table("chronicle move Pikes 24,23 \n chronicle wait Pikes \n chronicle attack Guard Pikes")
    assert table.test.roll.dice == 4


def test_a_troop_with_range_shoots_with_marksmanship(lines):
    table = lines(pikes="range=12 marksmanship=5")
    table("chronicle move Pikes 20,27 \n chronicle wait Pikes \n chronicle wait Guard")
    table("chronicle attack Pikes Guard")
    assert table.test.roll.dice == 5


def test_a_led_troop_waits_for_orders_but_strikes_back_without(led):
    table = led()
    assert "only strikes back" in table.refuses("chronicle attack Guard Pikes")
    table(ORDER.format("Brienne", "Pikes", 18))
    table(
        "chronicle attack Pikes Guard --roll attack=4 \n chronicle wait Aldric \n chronicle wait Vex"
    )
    assert "no order to attack Bills" in table.refuses("chronicle attack Guard Bills")
    assert "only strikes back" in table.refuses("chronicle move Guard 20,14")
    assert "Guard attacked Pikes" in table("chronicle attack Guard Pikes")


@pytest.mark.parametrize(("brienne", "dice"), [("20,23", 4), ("33,23", 3)])
def test_an_attached_hero_gives_a_die_and_the_troops_own_commander_does_not(led, brienne, dice):
    table = led(brienne=brienne)
    table(ORDER.format("Brienne", "Pikes", 18) + "\n chronicle attack Pikes Guard")
    assert table.test.roll.dice == dice


def test_a_commander_is_a_hero_for_other_companies_and_inspires_one_troop_a_round(table):
    table.meet(company("Van", "Horse", "Aldric"), "Pikes Bills Horse", "Guard Levy")
    table("""
        chronicle epic
        chronicle place Guard 15,15
        chronicle place Pikes 15,23
        chronicle place Levy 29,15
        chronicle place Bills 29,23
        chronicle place Horse 45,35
        chronicle place Aldric 22,25 --attach Pikes
        chronicle initiative --roll aldric=2
        chronicle coordinate Aldric Pikes --attack Guard --roll coordinate=18
        chronicle attack Pikes Guard --roll attack=4
    """)
    assert table.test.roll.dice == 4
    table("""
        chronicle wait Bills
        chronicle wait Guard
        chronicle wait Levy
        chronicle attack Pikes Guard --roll attack=4
        chronicle move Aldric 23,25 --attach Bills
        chronicle wait Aldric
        chronicle attack Bills Levy
    """)
    assert table.test.roll.dice == 3


def test_a_second_troop_can_only_assist_with_half_its_rank(table):
    table.sheet("Bills", "fighting=5")
    table.meet(ours="Pikes Bills")
    table("""
        chronicle epic
        chronicle place Guard 20,15
        chronicle place Pikes 20,23
        chronicle place Bills 33,23
        chronicle attack Pikes Guard --assist Bills --roll attack=3
    """)
    assert table.test.total == 3 + 2
    assert "has had its turn" in table.refuses("chronicle wait Bills")
    table("chronicle wait Guard \n chronicle attack Pikes Guard --roll attack=3")
    assert "could only have assisted" in table.refuses("chronicle attack Bills Guard")


@pytest.mark.parametrize(
    ("damage", "roll", "morale"), [(9, 10, 6), (3, 11, 6), (4, 11, 5), (9, 18, 5)]
)
def test_a_hero_has_a_degree_fewer_and_deals_at_most_one_after_armour(
    led, table, damage, roll, morale
):
    table(f"character set Brienne damage={damage}")
    led(brienne="20,20")
    table(f"chronicle attack Brienne Guard --roll attack={roll}")
    table.has("Guard", morale=morale)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack Brienne Guard --manoeuvre", "immune to knockdown"),
        ("attack Brienne Guard --assist Pikes", "Nobody can help"),
        ("attack Brienne Vex", "at the table"),
        ("attack Brienne Pikes", "same side"),
        ("attack Corin Guard", "Corin is not in the clash"),
        ("attack Aldric Guard", "higher initiative"),
    ],
)
def test_what_a_character_cannot_do_to_a_troop(led, line, cause):
    assert cause in led(brienne="20,20").refuses(f"chronicle {line}")


def test_a_hero_must_be_in_the_troops_reach(led):
    assert "outside the reach" in led(brienne="20,21").refuses("chronicle attack Brienne Guard")


@pytest.mark.parametrize(("sheet", "at"), [("wear=0", "dead"), ("endurance=9 wear=5", "13,21")])
def test_an_attack_kills_an_unattached_character_in_reach_unless_it_fails_at_zero(led, sheet, at):
    table = led(vex="13,21", pikes=sheet)
    table(ORDER.format("Brienne", "Pikes", 18))
    table("chronicle attack Pikes Guard --roll attack=4 " + "--roll will=12" * (at == "dead"))
    table.has("Vex", at=at)


def test_a_troop_strikes_back_at_a_lone_hero(led):
    table = led(brienne="20,12")
    table(
        "chronicle attack Brienne Guard --roll attack=3 \n chronicle wait Aldric \n chronicle wait Vex"
    )
    assert "outside the reach" in table.refuses("chronicle attack Guard Aldric")
    assert "Brienne fell." in table("chronicle attack Guard Brienne --roll will=12,12")


def test_the_automatic_commander_strikes_back_at_a_lone_hero_too(led):
    table = led(brienne="20,12")
    table(
        "chronicle attack Brienne Guard --roll attack=3 \n chronicle wait Aldric \n chronicle wait Vex"
    )
    assert "Brienne fell." in table("battle fight Ford --side defenders")


@pytest.fixture
def soldier(led, table):
    """Vex, who is to act, faces a soldier of Pikes."""
    table('character set Vex damage=4 "Combat Defense=5"')
    led(vex="20,19")
    table(ORDER.format("Brienne", "Pikes", 18))
    told = table("chronicle attack Pikes Guard --roll attack=10")
    assert "Pikes fell upon Vex (10 against 5): a soldier deals him 6" in told
    table("chronicle wait Aldric")
    return table


def test_a_soldier_blocks_an_attached_character(soldier):
    assert "A soldier blocks Vex" in soldier.refuses("chronicle move Vex 20,18")


@pytest.mark.parametrize(
    ("blow", "faced", "morale"),
    [("attack=10", "Pikes", 6), ("attack=11", None, 5), ("attack=18 --manoeuvre", None, 6)],
)
def test_a_soldier_goes_down_to_a_hit_or_a_harmless_manoeuvre_and_is_replaced(
    soldier, blow, faced, morale
):
    soldier(f"chronicle attack Vex Pikes --roll {blow}")
    soldier.has("Vex", soldier=faced)
    soldier.has("Pikes", morale=morale)
    soldier("chronicle wait Guard \n chronicle attack Pikes Guard --roll attack=4")
    soldier.has("Vex", soldier="Pikes")


def test_a_soldier_leaves_with_his_troop_and_opens_no_other_to_attack(soldier):
    assert "outside the reach" in soldier.refuses("chronicle attack Vex Bills")
    soldier("chronicle wait Vex \n chronicle wait Guard \n chronicle move Pikes 20,27")
    soldier.has("Vex", soldier=None)


def test_a_troop_shields_its_leader_from_the_blow_that_destroys_it(led):
    table = led(vex="20,19")
    table(ORDER.format("Brienne", "Pikes", 18))
    told = table("chronicle attack Pikes Guard --roll attack=16 --integrity 0")
    assert "Guard is destroyed" in told
    assert "a soldier deals him" in told
    assert not table.world.characters.find("Vex").absence
