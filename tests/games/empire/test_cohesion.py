import pytest


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("status=guard cohesion=6", 7),
        ("status=elite", 5),
        ("status=line", 4),
        ("status=militia", 3),
        ("status=irregular cohesion=1", 1),
        ('status=guard "arm=horse artillery"', 4),
    ],
)
def test_status_changes_cohesion_except_for_artillery(corps, sheet, expected):
    corps.sheet("Hussars", sheet)
    assert corps("empire corps France")["units"][0]["cohesion"] == expected


def test_two_attritions_make_a_loss_and_the_last_point_eliminates(corps):
    corps.begin()
    states = [corps.state("Uhlans")]
    for result in ("--attritions 1", "--attritions 1", "--losses 3"):
        corps(f"empire result Uhlans {result}")
        states.append(corps.state("Uhlans"))
    assert states == [
        "cohesion 4 of 4",
        "cohesion 4 of 4 and an attrition",
        "cohesion 3 of 4",
        "eliminated",
    ]
    assert "eliminated" in corps.is_refused("empire charge Hussars Uhlans")


def test_each_loss_costs_men_an_attrition_none_and_the_eliminated_are_routed(corps):
    corps.begin()
    corps.play("""
        empire result Hussars --losses 1 --attritions 1
        empire result Lancers --attritions 1
        empire result Uhlans --eliminated
        empire result Jagers --eliminated
    """)
    assert corps("battle show")["winner"] == "France"
    corps.has("Hussars", men=180, wounded=10)
    corps.has("Lancers", men=200)
    corps.has("Uhlans", men=120, wounded=0)


def test_lost_cohesion_is_carried_into_battle_is_not_paid_for_twice_and_returns_monthly(corps):
    corps.sheet("Hussars", "cohesion-lost=2")
    corps.begin()
    assert corps.state("Hussars") == "cohesion 2 of 4"
    corps.play("empire result Hussars --losses 1 \n battle end")
    corps.has("Hussars", men=180)
    corps("advance --months 2")
    assert corps("unit show Hussars --system empire")["values"]["cohesion_lost"] == 1
