import pytest

FRENCH = ("Hussars", "Lancers", "Dragoons", "Guides")


@pytest.mark.parametrize(("points", "most"), [(200, 3), (201, 5), (300, 5), (301, 7)])
def test_the_points_limit_the_divisions(corps, points, most):
    corps.sheet("Hussars", f"points={points - 30}")
    found = corps("empire corps France")
    assert (found["points"], found["most_divisions"], found["fault"]) == (points, most, None)


def test_a_side_with_too_many_divisions_cannot_take_the_table(corps):
    for unit in FRENCH:
        corps.sheet(unit, f"division={unit}")
    attackers = " ".join(f"--attacker {unit}" for unit in FRENCH)
    fault = "at most 3 divisions, and this has 4"
    assert fault in corps.reads("empire corps France")
    assert fault in corps.is_refused(
        f"battle begin Wagram --system empire {attackers} --defender Uhlans"
    )
