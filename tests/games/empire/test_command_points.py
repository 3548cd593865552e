import pytest


def left(corps, unit="Hussars"):
    rows = corps("battle show")["situation"]["tables"]["units"]
    return next(row.get("command points") for row in rows if row["unit"] == unit)


@pytest.fixture
def begun(corps):
    corps.begin()
    return corps


def test_a_group_moves_for_the_command_point_of_one_unit(begun):
    assert begun("empire group Hussars Lancers")["saves"] == 1
    assert "as a group, which saved 1 command point" in begun.reads("empire move Hussars Lancers")
    begun.play("empire move Uhlans \n empire move Jagers")
    assert (left(begun), left(begun, "Uhlans")) == (3 - 1, 3 - 2)


def test_a_division_without_points_waits_for_the_next_turn(begun):
    begun.play("empire move Hussars \n" * 3)
    assert "has 0 left. `empire turn`" in begun.is_refused("empire move Lancers")
    begun("empire turn")
    assert left(begun) == 3
    begun("undo")
    assert left(begun) == 0


def test_each_division_has_its_own(corps):
    corps.sheet("Lancers", "division=Reserve")
    corps.begin()
    assert "one division" in corps.is_refused("empire move Hussars Lancers")
    corps("empire move Lancers")
    assert (left(corps), left(corps, "Lancers")) == (3, 2)


def test_they_must_be_a_group_before_and_after_the_move(begun):
    move = "empire move Hussars Lancers --place Hussars=0,0,0 --place Lancers="
    assert "would be no group. Each unit is within 2 UD" in begun.is_refused(f"{move}30,0,0")
    assert "of one side" in begun.is_refused("empire move Hussars Uhlans")
    assert "Lancers is not moving" in begun.is_refused("empire move Hussars --place Lancers=0,0,0")
    begun(f"{move}12,0,0")
    assert "0.5 cm apart" in begun.is_refused("empire move Uhlans --place Uhlans=12,1,0")
    begun("empire result Lancers --disorder")
    assert "are no group. Units in disorder" in begun.is_refused("empire move Hussars Lancers")


@pytest.mark.parametrize(
    ("sheet", "how", "cost"), [("no", "", 1), ("yes", "", 2), ("no", "--fall-back", 0)]
)
def test_reforming_costs_command_points(corps, sheet, how, cost):
    corps.sheet("Hussars", f"impetuous={sheet}")
    corps.begin()
    corps.play(f"empire result Hussars --disorder \n empire reform Hussars {how}")
    assert left(corps) == 3 - cost


def test_the_first_edition_counts_none(corps):
    corps("rule set edition 1")
    corps.begin()
    corps.play("empire move Hussars \n" * 4)
    assert left(corps) is None
    assert "not counted" in corps.is_refused("empire turn")
