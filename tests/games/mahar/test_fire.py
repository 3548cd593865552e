import pytest


def shots(answer):
    return [(e["data"]["attack"]["level"], e["data"]["damage"]) for e in answer["events"]]


@pytest.mark.parametrize(
    ("firepower", "targets", "expected"),
    [
        ("12/12", "Guard Levy Watch", [(4, 10)] * 3),
        ("12/12", "Guard", [(12, 12)]),
        ("11/5", "Guard Levy", [(5, 4)] * 2),
        ("2/2", "Guard Levy Watch", [(1, 1)] * 3),
        ("9/0", "Guard", [(9, 0)]),
    ],
)
def test_split_fire_divides_the_attack_and_takes_a_level_of_damage_a_shot(
    field, firepower, targets, expected
):
    field.sheet("Pikes", f"firepower={firepower}")
    field.begin(targets)
    successes = ",".join("0" * len(expected))
    assert shots(field(f"mahar shoot Pikes {targets} --result attack={successes}")) == expected


def test_each_miss_makes_the_turns_later_shots_harder(field):
    field.sheet("Pikes", "firepower=12/12")
    field.begin("Guard Levy Watch")
    fired = field("mahar shoot Pikes Guard Levy Watch --roll attack=9,10,12")["events"]
    assert [each["data"]["attack"]["against"] for each in fired] == [14, 15, 16]
    field.stands("Levy", damage="0/20")
    field.stands("Watch", damage="8/19", state="fighting")


def test_it_takes_firepower_and_no_target_is_taken_twice(field):
    field.sheet("Pikes", "firepower=12/5")
    field.begin()
    assert "more than once" in field.is_refused("mahar shoot Pikes Guard Guard")
    field("mahar wait Pikes")
    assert "no firepower" in field.is_refused("mahar shoot Guard Pikes")


def test_a_unit_that_has_shot_may_be_shot_at_in_the_same_turn(field):
    for unit in ("Pikes", "Guard"):
        field.sheet(unit, "firepower=12/5")
    field.begin()
    field.play("mahar shoot Pikes Guard --roll attack=2 \n mahar shoot Guard Pikes --roll attack=2")
    field.stands("Pikes", damage="3/20")


def test_firepower_has_two_levels(field):
    assert "ATTACK/DAMAGE" in field.is_refused("unit sheet Pikes firepower=12 --system mahar")
