import pytest


@pytest.mark.parametrize(
    ("ours", "theirs", "bonus"),
    [
        ("status=elite level=4", "level=2", 2),
        ("level=4", "status=militia level=1", 3),
        ("level=3", "level=2", 1),
        ("status=elite level=4", "level=4", 1),
        ("status=guard", "status=irregular", 4),
        ("status=guard level=4", "status=irregular", 1),
        ("status=irregular level=4", "status=guard", 1),
    ],
)
def test_level_decides_and_status_only_between_equal_levels(corps, ours, theirs, bonus):
    corps.sheet("Hussars", ours)
    corps.sheet("Uhlans", theirs)
    assert corps.modifiers("combat Hussars Uhlans") == [{"higher morale": bonus}, {}]


@pytest.mark.parametrize(
    ("sheet", "line", "expected"),
    [
        ("cohesion-lost=2", "combat Hussars Uhlans", [{"losses": -2}, {}]),
        (
            "cohesion-lost=2",
            "morale Hussars --disordered Hussars",
            [{"losses": -2, "disorder": -1}],
        ),
        ("attrition=yes", "morale Hussars", [{}]),
        ("lance=yes cuirass=yes", "charge Hussars Uhlans", [{}, {}]),
        ("bases=2", "charge Hussars Uhlans --disordered Uhlans", [{"enemy in disorder": 2}, {}]),
        ("bases=2", "combat Hussars Uhlans --disordered Uhlans", [{}, {}]),
        ("bases=3", "combat Hussars Uhlans --disordered Hussars", [{"large": 1}, {}]),
        ("bases=1", "combat Hussars Uhlans --disordered Hussars", [{"small": -1}, {}]),
        ("elan=yes", "charge Hussars Uhlans", [{"elan": 1}, {}]),
        ("elan=yes", "combat Hussars Uhlans", [{}, {}]),
        ("elan=yes", "charge Uhlans Hussars", [{}, {}]),
        ("elan=yes", "charge Uhlans Hussars --countered", [{}, {"elan": 1}]),
        ("tenacity=yes", "combat Uhlans Hussars", [{}, {"tenacity": 1}]),
        ("tenacity=yes", "combat Uhlans Hussars --flank", [{}, {}]),
        (
            "bases=2",
            "combat Hussars Uhlans --column Uhlans",
            [{"line against a cavalry column": 1}, {}],
        ),
        ("bases=2", "combat Hussars Uhlans --column Uhlans --disordered Hussars", [{}, {}]),
        ("arm=infantry", "combat Hussars Uhlans --column Hussars", [{}, {}]),
        (
            '"arm=foot artillery"',
            "combat Hussars Uhlans --column Uhlans",
            [{"artillery against a column (ours)": 1}, {}],
        ),
    ],
)
def test_each_modifier_is_listed_under_its_cause(corps, sheet, line, expected):
    corps.sheet("Hussars", sheet)
    assert corps.modifiers(line) == expected


def test_an_open_battle_says_how_the_units_stand(corps):
    corps.begin()
    corps("empire result Uhlans --losses 1 --disorder")
    assert corps.modifiers("charge Hussars Uhlans") == [{"enemy in disorder": 2}, {"losses": -1}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("combat Hussars Uhlans --countered", "can counter-charge"),
        ("charge Hussars Uhlans --countered --flank", "can counter-charge"),
        ("charge Hussars Uhlans --countered --disordered Uhlans", "can counter-charge"),
        ("charge Hussars Hussars", "two different units"),
        ("charge Hussars", "two for a charge"),
        ("morale Hussars --flank", "do not bear"),
    ],
)
def test_what_could_not_happen_has_no_modifiers(corps, line, cause):
    assert cause in corps.is_refused(f"empire modifiers {line}")
