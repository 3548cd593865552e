import pytest

from tests.games.chronicle.table import area, company, front

US_FIRST = "chronicle initiative --roll attackers=12 --roll defenders=6"
THEM_FIRST = "chronicle initiative --roll attackers=6 --roll defenders=12"
WOODSMEN = "training=1 guerrilla=1 terrain=Forest"
WALLS = area("Gate", 'fortification = "Keep"') + area("Tower", 'fortification = "keep"')


def test_the_best_commander_rolls_a_fronts_initiative_and_the_highest_goes_first(table):
    table("character set Corin warfare=5 warfare-strategy=1")
    table.begin(
        company("Van", "Pikes", "Aldric") + company("Rear", "Bills", "Corin"), "Pikes Bills"
    )
    assert "no initiative yet" in table.refuses("chronicle order Van advance")
    table(THEM_FIRST)
    assert [(roll.dice, roll.kept) for roll in table.events[0].dice()] == [(6, 5), (3, None)]
    assert "Guard is on it" in table.refuses("chronicle order Van advance")
    table("chronicle order Guard hold \n chronicle order Rear hold")
    assert "no order left" in table.refuses("chronicle order Rear advance")
    assert "keep the initiative" in table.refuses("chronicle initiative")


def test_an_order_need_only_equal_the_indiscipline_and_each_hero_gives_a_bonus_die(table):
    table.begin(company("Van", "Pikes", "Aldric", "Brienne"))
    table(f"{US_FIRST} \n chronicle order Van advance --roll order=9")
    assert (table.test.roll.dice, table.test.roll.kept) == (4, 3)
    table.has("Van", area="The field")


def test_a_failure_gives_one_more_die_for_the_same_order_which_does_not_stack(table):
    table.begin()
    table(US_FIRST)
    dice = []
    for roll in (8, 5, 4, 8):
        table(f"chronicle order Pikes advance --roll order={roll}")
        dice.append(table.test.roll.dice)
        table("chronicle order Guard hold")
    # The 4 was a critical failure, which earns nothing.
    assert dice == [3, 4, 4, 3]
    table("chronicle order Pikes abandon")
    assert table.test.roll.dice == 3


def test_after_a_critical_failure_the_narrator_can_put_the_company_elsewhere(table):
    table.begin()
    assert "confused" in table(f"{US_FIRST} \n chronicle order Pikes advance --roll order=4")
    table.has("Pikes", area="The attackers' camp")
    table('chronicle set Pikes "area=the field"')
    assert "took The field" in table("chronicle order Guard hold --roll order=18")


@pytest.mark.parametrize(
    ("situations", "sheet", "expected"),
    [
        (["ships"], "", 9 + 3),
        (["ships"], "training=1 sailing=1", 6 + 3 - 3),
        (["ships"], "training=2 sailing=2", 3 + 0),
        (["water"], "", 9 + 6),
        (["water"], "training=1 sailing=1", 6 + 6 - 3),
        (["bad weather"], "", 9 + 3),
        (["bad weather"], WOODSMEN, 6 + 3 - 3),
        (["hard terrain"], "", 9 + 6),
        (["hard terrain"], WOODSMEN, 6 + 6 - 3),
        (["hard terrain"], "training=1 guerrilla=1 terrain=marsh", 6 + 6),
        (["climbing"], "", 9 + 9),
        (["climbing"], "climbing-gear=yes", 9 + 9 - 3),
        (["climbing"], f"{WOODSMEN} climbing-gear=yes", 6 + 9 - 6),
        (["stealth"], "", 9 + 6),
        (["stealth"], WOODSMEN, 6 + 6 - 3),
        (["no looting"], "", 9 + 6),
        (["no looting"], "training=1 ideological=1", 6 + 6 - 3),
        (["water", "climbing", "bad weather"], "", 9 + 6 + 9 + 3),
    ],
)
def test_each_situation_and_the_training_that_eases_it(table, situations, sheet, expected):
    table.sheet("Pikes", f"kind=soldiers {sheet}")
    table.begin(area("Wood", 'terrain = "forest"'))
    flags = " ".join(f'--situation "{each}"' for each in situations)
    table(f"{US_FIRST} \n chronicle order Pikes advance {flags}")
    assert table.test.difficulty == expected


@pytest.mark.parametrize("situation", ["stealth", "no-looting"])
def test_stealth_and_not_looting_cost_six_for_each_troop(table, situation):
    table.begin(company("Van", "Pikes Bills"), ours="Pikes Bills")
    table(f"{US_FIRST} \n chronicle order Van advance --situation {situation}")
    assert table.test.difficulty == 15 + 12


@pytest.mark.parametrize(
    ("sheet", "entering", "switching"),
    [("training=0", 15 - 3, 15 - 3 - 6), ("training=1 garrison=1", 12 - 6, 0)],
)
def test_defending_a_fortification_and_switching_within_it(table, sheet, entering, switching):
    table.sheet("Guard", f"kind=criminals {sheet}")
    table.begin(WALLS + front("North", "defenders", "Gate") + front("South", "defenders", "Tower"))
    table("chronicle initiative --roll north=12 --roll south=12 --roll attackers=3")
    table("chronicle order Guard advance --roll order=18")
    assert table.test.difficulty == entering
    table(
        "chronicle order Pikes hold \n chronicle order Guard switch --front South --roll order=18"
    )
    assert table.test.difficulty == switching
    table.has("Guard", area="Tower")


def test_a_company_switches_only_to_a_front_that_it_can_reach(table):
    ways = front("Left", "attackers", "Ford") + front("Right", "attackers", "Mill")
    table.begin(area("Ford") + area("Mill") + ways)
    table("chronicle initiative --roll left=12 --roll right=12 --roll defenders=3")
    assert "--front" in table.refuses("chronicle order Pikes switch")
    assert "--front" in table.refuses("chronicle order Pikes advance --front Right")
    table("chronicle order Pikes advance --roll order=18 \n chronicle order Guard hold")
    assert "passes neither" in table.refuses("chronicle order Pikes switch --front Right")


@pytest.mark.parametrize(("cause", "expected"), [("false", 12 - 9), ("true", 9 - 9 + 3)])
def test_abandoning_is_easy_except_for_believers_in_the_cause(table, cause, expected):
    table.sheet("Pikes", "kind=criminals training=1 ideological=1")
    table.begin(company("Van", "Pikes", more=f"cause = {cause}"))
    assert "Karsk won" in table(f"{US_FIRST} \n chronicle order Van abandon --roll order=18")
    assert table.test.difficulty == expected
    assert table.unit("Pikes").men == 100


def test_pulling_an_attack_out_of_an_unfinished_fight(table):
    table("rule set chronicle-hit-points 10")
    table.meet()
    table("chronicle clash")
    assert "bars the way" in table.refuses("chronicle order Pikes advance")
    assert "Pikes has Wear 1" in table("chronicle order Pikes withdraw --roll order=12")
    assert table.test.difficulty == 9 + 3


@pytest.mark.parametrize(("roll", "where"), [(12, "The defenders' camp"), (11, "The field")])
def test_defenders_who_fail_to_hold_back_go_out_to_attack(table, roll, where):
    table.begin()
    table(f"{US_FIRST} \n chronicle order Pikes advance --roll order=9")
    table(f"chronicle order Guard hold --roll order={roll}")
    table.has("Guard", area=where)


def test_holding_takes_a_test_only_in_a_situation(table):
    table.begin()
    table(THEM_FIRST)
    assert "No roll took" in table.refuses("chronicle order Guard hold --roll order=9")
    assert "did not yet" in table("chronicle order Guard hold --situation stealth --roll order=14")
    table.has("Guard", area="The defenders' camp")


@pytest.mark.parametrize(("difficulty", "expected"), [(6, 9), (12, 12)])
def test_an_undefended_area_only_sets_a_difficulty(table, difficulty, expected):
    table.begin(area("Bridge", f"difficulty = {difficulty}"))
    table(f"{US_FIRST} \n chronicle order Pikes advance --roll order=12")
    assert table.test.difficulty == expected
    assert "no order left" in table.refuses("chronicle order Pikes advance")
    assert "took Bridge" in table("chronicle order Guard hold --roll order=18")
    table.has("Pikes", PV=5)


def test_a_mounted_company_goes_on_to_the_next_area_in_the_same_turn(table):
    table.sheet("Pikes", "mounted=yes")
    table.begin(area("Ford") + area("Mill") + area("Gate"))
    table(f"{US_FIRST} \n chronicle order Pikes advance --roll order=9")
    assert "took Ford" in table("chronicle order Guard hold")
    assert (table.now.stage, table.now.to_act) == ("War turn 1", "Pikes")
    assert "took Mill. War turn 2." in table("chronicle order Pikes advance --roll order=9")


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("Pikes advance", "took The defenders' camp, and sacked it. Ford was fought, and Valdor"),
        (
            "Pikes advance --situation no-looting",
            "took The defenders' camp. Ford was fought, and Valdor",
        ),
        ("Guard advance", "took The attackers' camp. Ford was fought, and Karsk"),
    ],
)
def test_taking_a_start_area_wins_and_attackers_who_may_loot_sack_it(table, order, told):
    ways = front("Attackers", "attackers", "Ford") + front("Defenders", "defenders", "Mill")
    table.begin(area("Ford") + area("Mill") + ways)
    table("""
        chronicle initiative --roll attackers=9 --roll defenders=9
        chronicle order Pikes advance --roll order=9
        chronicle order Guard advance --roll order=9
    """)
    assert "took" not in table(f"chronicle order {order} --roll order=18")
    assert told in table(f"chronicle order {table.now.to_act} hold")


def test_defenders_who_get_home_within_the_turn_can_fight_for_their_camp(table):
    ways = front("Attackers", "attackers", "Ford") + front("Defenders", "defenders", "Mill")
    table.begin(area("Ford") + area("Mill") + ways)
    told = table(f"""
        {US_FIRST}
        chronicle order Pikes advance --roll order=9
        chronicle order Guard advance --roll order=9
        chronicle order Pikes advance --roll order=9
        chronicle order Guard withdraw --roll order=9
    """)
    assert "took" not in told
    assert table.now.options[0] == 'chronicle clash "The defenders\' camp"'


def test_an_area_that_the_enemy_has_left_must_be_taken_before_going_on(table):
    table("rule set chronicle-hit-points 10")
    table.begin()
    table(f"""
        {THEM_FIRST}
        chronicle order Guard advance --roll order=9
        chronicle order Pikes advance --roll order=9
        chronicle clash
        chronicle order Guard withdraw --roll order=18
    """)
    assert "yet to be taken" in table.refuses("chronicle order Pikes advance")
    assert "took The field" in table("chronicle order Pikes hold")
