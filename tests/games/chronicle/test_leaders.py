"""On the led board four attackers face two defenders, which is 6 on the table of odds."""

import pytest

from ledger.games.chronicle.board import odds_modifier


@pytest.mark.parametrize(("roll", "initiative", "order"), [(9, 0, None), (10, 10, "attack Guard")])
def test_coordinating_must_exceed_the_indiscipline_and_sets_the_initiative(
    led, roll, initiative, order
):
    table = led()
    table(f"chronicle coordinate Brienne Pikes --attack Guard --roll coordinate={roll}")
    table.has("Pikes", initiative=initiative, order=order)
    assert table.now.to_act == ("Pikes" if order else "Aldric")


def test_an_order_lasts_until_it_changes(led):
    table = led()
    table("""
        chronicle coordinate Brienne Pikes --attack Guard --roll coordinate=17
        chronicle wait Pikes
        chronicle wait Aldric
        chronicle wait Vex
    """)
    assert table.now.to_act == "Pikes"
    table("chronicle wait Pikes \n chronicle coordinate Brienne Pikes --roll coordinate=11")
    table.has("Pikes", initiative=11, order="march")


def test_an_order_lapses_when_its_target_is_gone(table):
    table.meet(
        theirs="Guard Levy",
        war_map='[[company]]\nname = "Van"\ntroops = "Pikes"\ncommander = "Aldric"',
    )
    table("""
        chronicle epic
        chronicle place Guard 20,15
        chronicle place Pikes 20,23
        chronicle place Levy 35,2
        chronicle place Aldric 20,25
        chronicle initiative
        chronicle coordinate Aldric Pikes --attack Guard --roll coordinate=17
        chronicle attack Pikes Guard --roll attack=18 --integrity 0
        chronicle wait Levy
    """)
    table.has("Guard", state="destroyed", at=None)
    table.has("Pikes", initiative=0, order=None)


@pytest.mark.parametrize(
    ("few", "many", "expected"),
    [
        (1, 1, 0),
        (5, 7, 0),
        (2, 3, 3),
        (1, 2, 6),
        (1, 3, 6),
        (1, 4, 9),
        (1, 9, 9),
        (1, 10, 12),
        (1, 50, 12),
    ],
)
def test_the_highest_ratio_reached_makes_it_harder_for_the_outnumbered(few, many, expected):
    assert (odds_modifier(few, many), odds_modifier(many, few)) == (expected, -expected)


@pytest.mark.parametrize(
    ("sheet", "expected"), [("training=0", 9 + 6), ("training=1 ideological=1", 6 - 3 + 6)]
)
def test_motivating_is_against_indiscipline_less_ideology_with_the_odds(led, sheet, expected):
    table = led(guard=sheet)
    table("chronicle wait Brienne \n chronicle wait Aldric \n chronicle motivate Vex Guard")
    assert table.test.difficulty == expected


@pytest.mark.parametrize(("roll", "morale"), [(3, 8), (8, 10), (18, 10)])
def test_exalting_gives_two_morale_a_degree_up_to_endurance(led, roll, morale):
    table = led()
    table(f"chronicle motivate Brienne Pikes --roll motivate={roll}")
    table.has("Pikes", morale=morale)


@pytest.mark.parametrize(
    ("roll", "state"), [(9, "organised"), (8, "disorganised"), (5, "disorganised"), (4, "routed")]
)
def test_a_leaders_fall_tests_will_against_three_and_his_status(led, table, roll, state):
    table("character set Aldric status=6")
    led()
    table(f"chronicle fall Aldric --roll pikes={roll} --roll bills=12")
    table.has("Pikes", state=state)
    table.has("Guard", state="organised")
    assert table.world.characters.find("Aldric").absence == "dead"


def test_a_second_fall_can_destroy_a_disorganised_troop(led, table):
    table("character set Aldric status=6")
    led()
    table("chronicle fall Brienne --roll pikes=4 --roll bills=12")
    table("chronicle fall Aldric --roll pikes=4 --roll bills=12")
    table.has("Pikes", state="destroyed", at=None)


def test_reorganising_is_three_harder_and_refills_morale_with_its_resilience(led):
    table = led()
    table("chronicle motivate Brienne Pikes --roll motivate=3")
    table("chronicle fall Brienne --roll pikes=4 --roll bills=12")
    table.has("Pikes", morale=1)
    table("chronicle motivate Aldric Pikes --roll motivate=9")
    assert table.test.difficulty == 9 + 3 - 3
    table.has("Pikes", state="organised", morale=8)


@pytest.fixture
def routed(led, table):
    table("character set Aldric status=6")
    led(vex="20,19")
    table("chronicle fall Aldric --roll pikes=2 --roll bills=12")
    return table


def test_a_routed_troop_accepts_only_a_rally(routed):
    assert "only a Rally" in routed.refuses("chronicle coordinate Brienne Pikes")
    assert "only a Rally" in routed.refuses("chronicle wait Pikes")
    routed("chronicle motivate Brienne Pikes --roll motivate=18")
    routed.has("Pikes", state="disorganised", morale=1)


def test_a_routed_troop_runs_a_move_each_round_until_it_is_off_the_board(routed):
    squares = []
    for _ in range(5):
        routed("chronicle wait Brienne \n chronicle wait Vex")
        squares.append(routed.row("Pikes")["at"])
    assert squares == ["20,27", "20,31", "20,35", "20,39", None]


def test_a_hero_has_one_more_die_against_a_routed_troop(routed):
    routed("chronicle wait Brienne \n chronicle attack Vex Pikes")
    assert routed.test.roll.dice == 4


def test_a_troop_has_one_more_die_against_a_routed_troop_which_cannot_give_way(routed):
    routed(
        "chronicle wait Brienne \n chronicle coordinate Vex Guard --attack Pikes --roll coordinate=18"
    )
    assert "no further" in routed.refuses(
        "chronicle attack Guard Pikes --roll attack=20 --give-way"
    )
    routed("chronicle attack Guard Pikes")
    assert routed.test.roll.dice == 4


@pytest.mark.parametrize(("roll", "morale"), [(5, 6), (6, 4), (11, 2)])
def test_demotivating_is_against_passive_will_and_costs_two_morale_a_degree(led, roll, morale):
    table = led(guard="will=3")
    assert "Only enemy troops" in table.refuses("chronicle demotivate Brienne Pikes")
    table(f"chronicle demotivate Brienne --roll demotivate={roll}")
    assert table.test.difficulty == 4 * 3 - 6
    table.has("Guard", morale=morale)


def test_a_troop_that_a_rout_has_run_into_can_stand_or_draw_clear(led, table):
    table("character set Aldric status=6")
    led(bills="21,32")
    table("""
        chronicle fall Aldric --roll pikes=2 --roll bills=12
        chronicle wait Brienne
        chronicle wait Vex
        chronicle coordinate Brienne Bills --roll coordinate=18
    """)
    assert "too near" in table.refuses("chronicle move Bills 21,31")
    assert "moved to 22,33" in table("chronicle move Bills 22,33")
