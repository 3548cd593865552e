"""What a state's conduct costs it."""

import pytest

from ledger import commands


@pytest.fixture
def captor(peace):
    peace.do(commands.SetState(faction="Valdor", prisoners=2_500))
    return peace


@pytest.mark.parametrize(
    ("food", "left", "paid", "honour"),
    [(0, 0, 0, -1), (2, 2_000, 24_000, -1), (3, 2_500, 36_000, 0), (50, 2_500, 36_000, 0)],
)
def test_prisoners_eat_a_point_of_food_for_each_thousand_or_starve(
    captor, food, left, paid, honour
):
    before = captor.treasury()
    captor.turn(Valdor=f"move Host: Ford|feed prisoners: {food}")
    state = captor.state()
    assert (state.prisoners, before - captor.treasury(), state.honour) == (left, paid, honour)


def test_the_ration_holds_in_later_turns_as_far_as_the_treasury_goes(captor):
    captor.turn(Valdor="feed prisoners: 3")
    captor.do(commands.Debit(faction="Valdor", amount=captor.treasury() - 13_000))
    assert captor.turn().told("PrisonersStarved") == [
        "Valdor left 1,500 prisoners unfed, and 1,500 of them died."
    ]
    assert captor.treasury() == 1_000


def test_in_the_first_edition_prisoners_are_only_on_record(captor):
    captor("rule set edition 1")
    before = captor.treasury()
    captor.turn(Valdor="feed prisoners: 1")
    assert (captor.state().prisoners, captor.state().honour, captor.treasury()) == (
        2_500,
        0,
        before,
    )


@pytest.fixture
def routing(war):
    war.enlist("Horde", "Bows")
    war.put("Host", "Hills")
    war.verdict("Hills", "Valdor", defeat="rout")
    war.roll("battle/1203/hills/fate/leader/hetman", 1)
    # 10 to get away on friendly ground, and then 1 to be captured.
    war.roll("battle/1203/hills/fate/army/horde", 11)
    return war


def test_prisoners_do_not_starve_in_the_turn_that_takes_them(routing):
    routing.turn()
    assert (routing.state().prisoners, routing.state().honour) == (5_000, 0)


def test_giving_no_quarter_costs_honour_once_for_a_battle(routing):
    routing.turn(Valdor="deploy Host: prisoners=no")
    assert (routing.state().prisoners, routing.state().honour) == (0, -1)


@pytest.mark.parametrize(
    ("edition", "conduct", "unrest"),
    [
        (2, {}, 1),
        (2, {"honour": -4}, 1 + 2),
        (2, {"honour": 2}, 1 - 1),
        (2, {"honour": 9}, 0),
        (2, {"grudge": [("Orc", 5)]}, 1 + 3),
        (2, {"grudge": [("elf", 5)]}, 1),
        (1, {"honour": -4, "grudge": [("orc", 5)]}, 1),
    ],
)
def test_dishonour_and_the_peoples_grudge_make_a_conquest_restless(war, edition, conduct, unrest):
    war.rule("edition", edition)
    war.do(commands.SetState(faction="Valdor", tech=12, **conduct))
    story = war.turn(Valdor="move Host: Ford > Moor|conquer Host")
    assert war.region("Moor").unrest == unrest
    assert len(story.of("ConquestResented")) == (unrest != 1)
