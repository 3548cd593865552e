import pytest


@pytest.mark.parametrize(("roll", "state"), [(5, "fighting"), (6, "fleeing")])
def test_flight_is_a_test_of_speed(field, roll, state):
    field.begin()
    field(f"mahar flee Pikes --roll speed={roll}")
    field.stands("Pikes", state=state)


@pytest.mark.parametrize(("result", "state"), [("5", "in melee"), ("excellent", "fleeing")])
def test_breaking_off_a_melee_takes_an_excellent_success(field, result, state):
    field.begin()
    field.hit(0)
    field(f"mahar flee Guard --result speed={result}")
    field.stands("Guard", state=state)


def test_a_failed_attack_catches_nobody(field):
    field.begin()
    field.play(
        "mahar melee Pikes Guard --result attack=failure \n mahar flee Guard --result speed=0"
    )
    field.stands("Guard", state="fleeing")


def test_a_melee_is_over_when_the_enemy_has_surrendered(field):
    field.sheet("Levy", "morale=5")
    field.begin("Guard Levy")
    field.hit(7, target="Levy")
    field("mahar wait Guard")
    field.turn()
    field("mahar flee Pikes --result speed=success")
    field.stands("Pikes", state="fleeing")


def test_pursuers_need_the_initiative_and_a_fugitive_escapes_at_its_next_turn(field):
    field.begin()
    field("mahar flee Pikes --result speed=success")
    assert "takes the initiative" in field.is_refused("mahar melee Guard Pikes")
    field("mahar wait Guard")
    field.turn(pikes=2)
    told = [event["text"] for event in field.hit(5, "Guard", "Pikes")["events"]]
    assert "so 3 in all" in told[0]
    assert told[1:3] == ["Pikes escaped.", "Ford was fought, and Karsk won."]
    field.has("Pikes", men=210)
