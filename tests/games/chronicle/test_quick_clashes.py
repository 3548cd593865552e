import pytest

from tests.games.chronicle.table import company


def test_equal_green_companies_destroy_each_other_in_one_turn(table):
    table.meet()
    told = table("chronicle clash")
    assert "Guard dealt 6 to Pikes and Pikes dealt 6 to Guard" in told
    assert "nobody won" in told
    assert (table.unit("Pikes").roll, table.unit("Guard").roll) == (0, 0)


def test_a_clash_goes_on_each_turn_until_damage_reaches_pv(table):
    table("rule set chronicle-hit-points 3")
    table.sheet("Pikes", "armour=4")
    table.meet()
    table("chronicle clash")
    table.has("Guard", PA=3, PV=3)
    assert "Clashes come after" in table.refuses("chronicle clash")
    table.hold()
    assert "Destroyed: Guard." in table("chronicle clash")
    assert table.lasting("Pikes")["wear"] == 1
    assert (table.unit("Pikes").men, table.unit("Guard").men) == (90, 0)


def test_a_company_with_a_hero_strikes_first_and_the_dead_deal_nothing(table):
    table.meet(company("Van", "Pikes", heroes="Brienne"))
    assert "At The field, Van dealt 8 to Guard. Destroyed: Guard." in table("chronicle clash")


def test_survivors_of_impetus_reply_with_their_reduced_pa(table):
    table.sheet("Guard", "armour=9")
    table.meet(company("Van", "Pikes", heroes="Brienne"))
    assert "Van dealt 8 to Guard and Guard dealt 2 to Van" in table("chronicle clash")


def test_when_both_have_impetus_the_blows_are_simultaneous(table):
    table.meet(company("Van", "Pikes", heroes="Brienne") + company("Watch", "Guard", heroes="Wulf"))
    assert "Destroyed: Watch and Van." in table("chronicle clash")


def test_an_attack_from_stealth_has_impetus_for_its_first_blow_only(table):
    table("rule set chronicle-hit-points 10")
    table.begin()
    table("""
        chronicle initiative --roll attackers=6 --roll defenders=12
        chronicle order Guard advance --roll order=9
        chronicle order Pikes advance --situation stealth --roll order=15
    """)
    assert "Pikes dealt 6 to Guard and Guard dealt 3 to Pikes" in table("chronicle clash")
    table.hold()
    assert "Pikes dealt 5 to Guard and Guard dealt 3 to Pikes" in table("chronicle clash")


def test_commanders_share_out_damage_and_whoever_advanced_is_first(table):
    table("rule set chronicle-hit-points 10")
    table.meet(ours="Pikes Bills")
    for share, cause in [
        ("Guard>Pikes=7", "PA of 6"),
        ("Pikes>Bills=1", "same side"),
        ("Guard=1", "with the quotes"),
    ]:
        assert cause in table.refuses(f"chronicle clash --damage {share}")
    told = table("chronicle clash --damage Guard>Pikes=2 --damage Guard>Bills=4")
    assert told.startswith("At The field, Guard dealt 2 to Pikes, Guard dealt 4 to Bills, Pikes")
    assert [table.row(name)["PV"] for name in ("Pikes", "Bills", "Guard")] == [21, 19, 11]


def test_each_leader_takes_the_toll_that_he_chose_once_the_clash_ends(table):
    table.sheet("Guard", "armour=9")
    table.meet(company("Van", "Pikes", "Aldric", "Brienne"))
    assert "Vex is not in the clash" in table.refuses("chronicle clash --toll Vex=wound")
    assert "Brienne" not in table("chronicle clash --toll Brienne=wound")
    table.hold()
    assert "Aldric has fatigue 1; Brienne has wound 1" in table("chronicle clash")


def test_wear_equal_to_endurance_destroys_even_the_winner(table):
    table.sheet("Pikes", "wear=1")
    table.meet(company("Van", "Pikes", heroes="Brienne"))
    assert "Pikes has Wear 2, which destroys it" in table("chronicle clash")
    assert table.unit("Pikes").roll == 0


def test_a_company_that_loses_a_troop_to_wear_keeps_a_point_of_pv(table):
    table.sheet("Pikes", "wear=1")
    table.begin(company("Van", "Pikes Bills"), "Pikes Bills", "Guard Levy")
    table("""
        chronicle initiative --roll attackers=6 --roll defenders=12
        chronicle order Guard advance --roll order=9
        chronicle order Levy hold
        chronicle order Van advance --roll order=15
        chronicle clash
    """)
    table.has("Van", area="The field", PV=1)


def test_a_ruling_of_damage_that_reaches_pv_destroys(table):
    table.begin(ours="Pikes Bills")
    assert "which destroys it" in table("chronicle set Pikes damage=5")
    assert "Pikes is destroyed" in table.refuses("chronicle set Pikes damage=0")
    table("battle end")
    assert (table.unit("Pikes").men, table.unit("Bills").men) == (0, 100)


def test_a_player_about_to_lose_burns_a_destiny_point_for_an_epic_clash(table):
    table("character set Aldric player=1 destiny=2 \n character set Vex player=1 destiny=1")
    table.sheet("Guard", "armour=9")
    table.meet(company("Van", "Pikes", "Aldric") + company("Watch", "Guard", "Vex"))
    assert "about to lose" in table.refuses("chronicle epic --player Vex")
    assert "player and destiny" in table.refuses("chronicle epic --player Wulf")
    table("chronicle epic --player Aldric")
    assert table.world.characters.find("Aldric").skills["destiny"] == 1
    table.has("Pikes", morale=6, state="organised", wear=0)
    assert "comes first" in table.refuses("chronicle clash")


def test_a_ruling_may_name_its_battle(table):
    table.begin()
    assert (
        table("chronicle set Pikes damage=1 battle=Ford") == "The GM ruled that Pikes has damage 1."
    )


@pytest.mark.parametrize("turns_later", [0, 1])
def test_a_company_that_crept_in_and_is_attacked_has_no_impetus(table, turns_later):
    table.begin()
    table("chronicle initiative --roll attackers=12 --roll defenders=6")
    table("chronicle order Pikes advance --situation stealth --roll order=15")
    table(
        "chronicle order Guard hold --roll order=18 \n chronicle order Pikes hold \n" * turns_later
    )
    table("chronicle order Guard advance --roll order=9")
    assert "Guard dealt 6 to Pikes and Pikes dealt 6 to Guard" in table("chronicle clash")


def test_a_commander_is_a_hero_for_the_allies_in_his_area(table):
    table.begin(company("Van", "Pikes", "Aldric"), "Pikes Bills")
    table.has("Van", PA=6, PV=5)
    table.has("Bills", PA=8, PV=7)
    table("chronicle initiative --roll attackers=12 --roll defenders=6")
    table("chronicle order Bills advance --roll order=9")
    assert (table.test.roll.dice, table.test.roll.kept) == (4, 3)
    table.has("Bills", PA=6, PV=5)


@pytest.mark.parametrize(("aldric", "power"), [("status=2", 8), ("player=1", 10)])
def test_he_counts_towards_their_limit_of_heroes_unless_he_is_a_player(table, aldric, power):
    table(f"character set Aldric {aldric}")
    war_map = company("Van", "Pikes", "Aldric") + company("Rear", "Bills", heroes="Brienne")
    table.begin(war_map, "Pikes Bills")
    table.has("Rear", PA=power)


def test_his_leaving_never_takes_an_allys_last_point(table):
    table.begin(company("Van", "Pikes", "Aldric"), "Pikes Bills")
    table("chronicle set Bills damage=6 \n chronicle set Van area='The field'")
    table.has("Bills", PV=1)
