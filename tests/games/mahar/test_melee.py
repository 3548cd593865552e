import pytest


@pytest.mark.parametrize(
    ("rolls", "damage"),
    [
        ("attack=3", "0/20"),
        ("attack=4 --roll damage=9 --roll defence=4", "3/20"),
        ("attack=12 --roll damage=6 --roll defence=4", "0/20"),
        ("attack=12 --roll damage=2 --roll defence=12", "0/20"),
    ],
)
def test_a_successful_attack_deals_the_margin_of_an_opposed_test_less_protection(
    field, rolls, damage
):
    field.begin()
    assert "our test" in field.reads(f"mahar melee Pikes Guard --roll {rolls}")
    field.stands("Guard", damage=damage, dying=0)


def test_the_gm_can_give_any_result_in_place_of_our_test(field):
    field.begin()
    assert "failure, success or excellent" in field.is_refused(
        "mahar melee Pikes Guard --result attack=good"
    )
    assert "No test took" in field.is_refused("mahar melee Pikes Guard --result speed=3")
    assert "the GM's word" in field.hit("excellent")["events"][0]["text"]
    field.stands("Guard", damage="4/20")


def test_the_higher_initiative_acts_first_and_once(field):
    field.begin()
    assert "Pikes has it" in field.is_refused("mahar melee Guard Pikes")
    assert "no enemy" in field.is_refused("mahar melee Pikes Pikes")
    field("mahar wait Pikes")
    assert "no action left" in field.is_refused("mahar melee Pikes Guard")
    assert "Guard has yet to act" in field.is_refused("mahar turn")


def test_a_fortification_adds_to_protection_and_no_wound_lessens_it(field):
    field.sheet("Guard", "fortification=3")
    field.begin()
    field.hit(11)
    field.stands("Guard", damage="6/19", protection=1 + 3)


def test_damage_below_the_threshold_is_no_serious_wound(field):
    field.begin()
    field.hit(7)
    field.stands("Guard", damage="5/20", men=210, skill=10)


def test_serious_wounds_stack_and_each_leaves_a_twentieth_dying_rounded_up(field):
    field.sheet("Guard", "firepower=12/10")
    field.begin()
    field.hit(8)
    field.stands(
        "Guard", damage="6/19", men=199, dying=11, skill=9, threshold=5, protection=1, fire="11/9"
    )
    field("mahar wait Guard")
    field.turn()
    field.hit(6)
    field.stands("Guard", damage="11/18", men=189, dying=21, skill=8, initiative=7 + 7)
