import pytest

WHOLE, BRUISED = "cohesion 4 of 4", "cohesion 4 of 4 and an attrition"


@pytest.mark.parametrize(
    ("attack", "defence", "ours", "theirs"),
    [
        (1, 3, BRUISED, BRUISED),
        (1, 4, "cohesion 3 of 4", WHOLE),
        (3, 3, WHOLE, "cohesion 3 of 4"),
        (4, 3, WHOLE, "cohesion 3 of 4, in disorder"),
        (6, 3, WHOLE, "cohesion 2 of 4, in disorder"),
        (6, 1, WHOLE, "eliminated"),
    ],
)
def test_the_margin_falls_in_our_bands(corps, attack, defence, ours, theirs):
    corps.sheet("Hussars", "level=5")
    corps.begin()
    assert "By our bands" in corps.reads(
        f"empire combat Hussars Uhlans --roll attack={attack} --roll defence={defence}"
    )
    assert (corps.state("Hussars"), corps.state("Uhlans")) == (ours, theirs)


def test_a_failed_morale_test_disorders_and_then_costs_a_loss(corps):
    corps.begin()
    states = []
    for die in (3, 2, 3):
        assert "our morale test" in corps.reads(f"empire morale Hussars --roll morale={die}")
        states.append(corps.state("Hussars"))
    assert states == [WHOLE, f"{WHOLE}, in disorder", "cohesion 3 of 4, in disorder"]


def test_an_impetuous_unit_must_pursue_cannot_halt_or_fall_back_and_pays_two_to_reform(corps):
    corps.sheet("Hussars", "impetuous=yes")
    corps.begin()
    assert "cannot halt" in corps.is_refused("empire charge Hussars Uhlans --halt")
    assert "pursued" in corps.reads("empire charge Hussars Uhlans --roll attack=2 --roll defence=1")
    assert corps.state("Uhlans") == "cohesion 3 of 4 and an attrition"
    assert "does not fall back" in corps.is_refused("empire reform Hussars --fall-back")
    assert "for 2 command points" in corps.reads("empire reform Hussars")
    assert corps.state("Hussars") == WHOLE


def test_any_other_unit_chooses(corps):
    corps.begin()
    assert "halted" in corps.reads("empire charge Hussars Uhlans --halt")
    assert "pursued" not in corps.reads(
        "empire charge Hussars Uhlans --roll attack=2 --roll defence=1"
    )
    assert "is in order" in corps.is_refused("empire reform Hussars")
    assert "pursued" in corps.reads(
        "empire charge Hussars Jagers --pursue --roll attack=2 --roll defence=1"
    )
    assert "fell back and reformed" in corps.reads("empire reform Hussars --fall-back")


def test_an_automatic_side_answers_each_action_with_one_and_its_guns_do_not_charge(corps):
    corps.sheet("Uhlans", '"arm=foot artillery"')
    corps.begin()
    corps("battle fight Wagram --side defenders")
    answers = [corps("empire morale Hussars --roll morale=6")["events"][1:] for _ in range(2)]
    assert [[e["text"].split()[:2] for e in each] for each in answers] == [
        [["Uhlans", "fired"]],
        [["Jagers", "charged"]],
    ]


@pytest.mark.parametrize(
    ("formation", "attack", "state"),
    [
        ("line", 1, "cohesion 4 of 4"),
        ("line", 3, "cohesion 4 of 4 and an attrition"),
        ("line", 5, "cohesion 3 of 4"),
        ("column", 5, "cohesion 3 of 4, in disorder"),
    ],
)
def test_guns_fire_at_no_risk_and_a_column_suffers_more(corps, formation, attack, state):
    corps.sheet("Hussars", '"arm=foot artillery"')
    corps.begin()
    corps.play(f"empire place Hussars 0,0 \n empire place Uhlans 0,250 --formation {formation}")
    assert "empire fire" in corps.tries("empire combat Hussars Uhlans").err
    corps(f"empire fire Hussars Uhlans --roll attack={attack} --roll defence=3")
    assert (corps.state("Hussars"), corps.state("Uhlans")) == ("cohesion 4 of 4", state)


def test_only_artillery_fires_and_only_at_an_enemy(corps):
    corps.sheet("Hussars", '"arm=horse artillery" cohesion-lost=1')
    assert corps.modifiers("fire Hussars Uhlans --column Uhlans") == [
        {"losses": -1, "artillery against a column (ours)": 1},
        {},
    ]
    corps.begin()
    assert "Only artillery" in corps.tries("empire fire Lancers Uhlans").err
    assert "same side" in corps.tries("empire fire Hussars Lancers").err
