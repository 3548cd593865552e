import pytest


@pytest.mark.parametrize(("morale", "state"), [(8, "in melee"), (7, "surrendered")])
def test_surrender_is_tested_after_the_serious_wound(field, morale, state):
    field.sheet("Guard", f"morale={morale}")
    field.begin("Guard Levy")
    field.hit(8)
    field.stands("Guard", state=state)


def test_damage_adds_up_and_a_surrendered_units_men_become_prisoners(field):
    field.sheet("Guard", "morale=10")
    field.begin()
    field.hit(7)
    field("mahar wait Guard")
    field.turn()
    assert "Guard lost 210 men, captured by Valdor." in [e["text"] for e in field.hit(7)["events"]]
    field.has("Guard", men=0, state="destroyed")
    assert "captured by Valdor" in field.reads("battle show")
    assert field("query", "SELECT taken, deserted FROM battles")["rows"] == [[210, 0]]
    report = field.reads("report --faction Valdor")
    assert "After the fighting: Guard lost 210 men" in report
    assert "Forces met" not in report
    assert "Valdor lost nobody and Karsk lost 210 men." in report
    assert "It keeps 210 prisoners." in report
    assert "lost 0 men" not in field.reads("log")
    assert field("query", "SELECT prisoners FROM states WHERE name = 'Valdor'")["rows"] == [[210]]
    field("undo")
    assert field("query", "SELECT sum(prisoners) FROM states")["rows"] == [[0]]


def test_three_turns_without_damage_restore_morale_and_a_blunted_hit_does_not_count(field):
    field.begin()
    field.hit(7)
    for _ in range(3):
        field("mahar wait Guard")
        field.turn()
        field.hit(2)
    field.stands("Guard", damage="5/20")
    field("mahar wait Guard")
    field.turn()
    field.stands("Guard", damage="0/20")


def test_a_surrendered_unit_does_not_recover(field):
    field("rule set mahar-recovery 1")
    field.sheet("Levy", "morale=5")
    field.begin("Guard Levy")
    field.hit(7, target="Levy")
    for _ in range(2):
        field("mahar wait Guard")
        field.turn()
        field("mahar wait Pikes")
    field.stands("Levy", damage="5/5", state="surrendered")


def test_a_unit_with_no_man_left_fights_no_more(field):
    field("rule set mahar-dying 1")
    field.begin("Guard Levy")
    field.hit(8)
    field.stands("Guard", men=0, state="surrendered")
