import pytest

from tests.games.chronicle.table import company, opening


def test_the_worked_green_infantry_without_and_with_a_hero(table):
    table.begin(company("Van", "Pikes", heroes="Brienne"))
    table.has("Guard", PA=6, PV=5)
    table.has("Van", PA=8, PV=7)


def test_a_commander_is_no_hero_of_his_own_company_and_troops_add_up(table):
    table.begin(company("Van", "Pikes Bills", "Aldric"), ours="Pikes Bills")
    table.has("Van", PA=12, PV=10, leaders=["Aldric"])


def test_damage_comes_off_pv_and_half_of_it_off_pa(table):
    table.begin()
    table("chronicle set Pikes damage=3")
    table.has("Pikes", PA=5, PV=2)


def test_a_house_rule_gives_three_pv_for_each_rank_of_endurance(table):
    table("rule set chronicle-hit-points 3")
    table.begin()
    table.has("Pikes", PV=9)


@pytest.mark.parametrize(
    ("sheet", "cause", "expected"),
    [
        ("training=green", False, 9),
        ("training=Trained", False, 6),
        ("training=veteran", False, 3),
        ("training=elite", False, 0),
        ("kind=civilians", False, 12),
        ("kind=criminals", False, 15),
        ("training=1 ideological=1", False, 6),
        ("training=1 ideological=1", True, 3),
        ("training=3 ideological=3", True, 0),
    ],
)
def test_the_indiscipline_of_one_troop(table, sheet, cause, expected):
    table.sheet("Pikes", sheet)
    table.begin(company("Van", "Pikes", more=f"cause = {str(cause).lower()}"))
    table.has("Van", IND=expected)


@pytest.mark.parametrize(
    ("troops", "sheet", "expected"),
    [
        ("Pikes Bills", "training=0", 15),
        ("Pikes Bills", "origin=hillmen", 18),
        ("Pikes Bills Horse", "training=0", 21),
        ("Pikes Bills Horse", "training=elite", 15),
    ],
)
def test_similar_troops_count_in_disjoint_pairs_up_to_a_ceiling(table, troops, sheet, expected):
    table.sheet("Pikes", sheet)
    table.begin(company("Van", troops), ours=troops)
    table.has("Van", IND=expected)


@pytest.mark.parametrize(
    "allowance", ["character set Aldric status=4", "character set Corin player=1"]
)
def test_a_company_has_a_hero_for_every_two_ranks_of_status_besides_players(table, allowance):
    table("character set Aldric status=3")
    two_heroes = company("Van", "Pikes", "Aldric", "Brienne Corin")
    assert "can have 1 hero" in table.refuses(opening(), map=two_heroes)
    table(allowance)
    table.begin(two_heroes)
    table.has("Van", PA=10)


def test_a_commander_leads_only_one_company(table):
    both = company("Van", "Pikes", "Aldric") + company("Rear", "Bills", "Aldric")
    assert "only one company" in table.refuses(opening("Pikes Bills"), map=both)


def test_a_general_commands_the_company_that_has_no_commander(table):
    table.begin(company("Van", "Pikes"), more="--general Pikes=Aldric --general Guard=Vex")
    table.has("Van", leaders=["Aldric"])
    table.has("Guard", leaders=["Vex"])


def test_more_men_add_endurance_to_the_one_troop(table):
    table("unit set Pikes men=400")
    table.begin()
    table.has("Pikes", PA=3 + 4, PV=4 + 3, IND=9)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("garrison=1", "add up to 1, and training is 0"),
        ("training=2 sailing=2 guerrilla=1", "add up to 3, and training is 2"),
        ("wear=2", "with endurance 2 it can have 1"),
        ("endurance=4 integrity=4", "with endurance 4 it can have 3"),
        ("training=4", "at most 3"),
    ],
)
def test_a_sheet_that_contradicts_itself_is_refused(table, sheet, cause):
    assert cause in table.refuses(f"unit sheet Pikes {sheet} --system chronicle")


def test_a_type_of_training_lapses_with_the_step_that_carried_it(table):
    table.sheet("Pikes", "training=1 ideological=1")
    table.sheet("Pikes", "training=0")
    table.begin(company("Van", "Pikes", more="cause = true"))
    table.has("Van", IND=9)
