import pytest


@pytest.fixture
def won(field):
    """Guard has wounded Pikes seriously, and then surrendered."""
    field.sheet("Guard", "morale=5")
    field.begin()
    field("mahar wait Pikes")
    field.hit(8, "Guard", "Pikes")
    field.turn()
    field.hit(7)
    return field


def test_the_dying_die_at_the_battles_end(won):
    for line in ("mahar turn", "mahar flee Pikes"):
        assert "The fighting is over" in won.is_refused(line)
    won("battle end")
    won.has("Pikes", men=199, wounded=0)
    assert won("battle show")["winner"] == "Valdor"


def test_the_treated_live_as_wounded(won):
    assert "Nobody in Guard is dying" in won.is_refused("mahar treat Guard")
    won("mahar treat Pikes")
    won.has("Pikes", men=199, wounded=11)


@pytest.mark.parametrize(("faction", "wounded"), [("Karsk", 11), ("Valdor", 0)])
def test_an_automatic_side_with_a_healer_treats_its_own_however_the_battle_ends(
    field, faction, wounded
):
    field(f"character add Galen --faction {faction} --skill Surgery=12")
    field.begin()
    field("battle fight Ford --side defenders")
    field("dice set battle/1203-01-01/ford/1/guard/attack 2")
    field("mahar melee Pikes Guard --result attack=0 --result damage=8")
    field("battle end")
    field.has("Guard", men=199, wounded=wounded)
